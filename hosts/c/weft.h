/*
 * Weft for C, and for all that can call it. docs/hosts.md is the guide.
 *
 * Errors.  A function that can fail returns NULL on success, and otherwise an error. A result is written through the last
 *          parameter, which may be NULL. A stale handle or a call from another thread is an error, never a crash.
 * Text.    UTF-8, ending in a zero byte. Text that Weft returns is never NULL; text that it is given may be, for "".
 * Memory.  Weft copies what it is given, and owns what it returns:
 *            an event lasts until the engine's next weft_game_next;
 *            other text, values, lists and structs last until the engine's next call that returns one of those;
 *            an error lasts until the engine's next error.
 * Threads. An engine, with all that is made from it, belongs to one thread. Engines are independent of one another.
 */
#ifndef WEFT_H
#define WEFT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(WEFT_BUILD) && defined(_WIN32)
#define WEFT_API __declspec(dllexport)
#elif defined(WEFT_BUILD)
#define WEFT_API __attribute__((visibility("default")))
#else
#define WEFT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Handles are passed by value. One that is all zeros, or has been freed, names nothing. */
typedef struct { uint32_t id; } weft_engine;
typedef struct { weft_engine engine; int32_t id; } weft_project;
typedef struct { weft_engine engine; int32_t id; } weft_game;
typedef struct { weft_engine engine; int32_t id; } weft_snapshot;
typedef struct { weft_game game; int32_t id; } weft_story; /* for an event: (weft_story){game, event->story} */

typedef enum { WEFT_NULL, WEFT_BOOL, WEFT_NUMBER, WEFT_TEXT, WEFT_LIST, WEFT_OBJECT, WEFT_JSON } weft_type;

/* A script's value. Only the fields of its type are set. Weft never returns one of the type WEFT_JSON. */
typedef struct weft_value {
  weft_type type;
  bool boolean;
  double number;
  int64_t integer;                /* the number without its fraction, with every digit of a 64-bit one */
  const char *text;               /* "" for another type */
  const char *key;                /* its name in the object that holds it */
  const struct weft_value *items; /* of a list or an object */
  size_t count;                   /* of those items, or of the bytes of the text */
} weft_value;

typedef struct { const void *items; size_t count; } weft_bytes;

/* These make values that point to what they are given. */
WEFT_API weft_value weft_null(void);
WEFT_API weft_value weft_bool(bool boolean);
WEFT_API weft_value weft_number(double number);
WEFT_API weft_value weft_text(const char *text);
WEFT_API weft_value weft_json(const char *json); /* any value, written as JSON */
WEFT_API weft_value weft_list(const weft_value *items, size_t count);
WEFT_API weft_value weft_object(const weft_value *members, size_t count);
WEFT_API weft_value weft_member(const char *key, weft_value value);

/* Returns the member of an object, or a null value. */
WEFT_API weft_value weft_field(weft_value object, const char *key);

/* BEGIN GENERATED types */
#define WEFT_PROTOCOL_VERSION 1

/* Bounds what scripts can do. A 0 leaves the project's limit. */
typedef struct {
  int32_t steps; /* For one graph instance in one tick. */
  int32_t graph_depth; /* Nested graph calls. */
  int32_t call_depth; /* Nested script calls. */
  int32_t story_steps; /* For a story between two waits for the player. */
  int32_t entities; /* Alive at once. */
} weft_limits;

/* Sets up a game. Every field may be left out. */
typedef struct {
  int64_t seed; /* Of the random numbers; the same seed and inputs give the same run. */
  bool headless; /* Lines advance by themselves and waits pass at once. */
  double text_speed; /* Characters a second; 0 shows each line whole. */
  int32_t history; /* Waits that a story can roll back; 0 for the project's default, -1 for none. */
  int32_t backlog; /* Lines that the backlog keeps; 0 for 200, -1 for none. */
  bool changes; /* Report each write to a variable as an event. */
  bool audio; /* The host plays voice clips and says when they end, so lines can wait for them. */
  bool switch_scenes; /* Scene.load replaces the entities, and does not only tell the host. */
  weft_limits limits;
} weft_game_options;

/* What a game begins with. */
typedef struct {
  const char *scene;
  const char *graph; /* To run by itself on one entity, in place of a scene. */
  const char *story; /* Beside a scene or graph, it begins after the first tick. */
} weft_opening;

/* A handle to an entity, or 0 for none. One that outlives its entity names nothing, never another. */
typedef int64_t weft_entity;

/* Sets up one story. */
typedef struct {
  weft_entity owner; /* Its verbs run as this entity, and it ends when that is despawned. */
  weft_value locals; /* An object of first values for locals that the script declares. */
  bool ambient; /* For barks: no backlog or history, and none of the player's skip, auto and text speed. */
  double text_speed; /* If not 0, characters a second; negative shows each line whole. */
  double auto_seconds; /* If not 0, how long a whole line stays before it advances; negative for never. */
} weft_start_options;

/* A part of the state that stories share. Progress is visit counts and used once-only options. */
typedef enum {
  WEFT_PART_GLOBALS,
  WEFT_PART_CHARACTERS,
  WEFT_PART_PROGRESS,
  WEFT_PART_EVERYTHING
} weft_part;

typedef struct { const double *items; size_t count; } weft_number_list;

/* Says which lines pass without the player. */
typedef enum {
  WEFT_SKIP_OFF,
  WEFT_SKIP_READ,
  WEFT_SKIP_ALL
} weft_skip_mode;

/* How one story departs from the player's settings. */
typedef struct {
  bool ambient; /* For barks: no backlog or history, and none of the player's skip, auto and text speed. */
  double text_speed; /* If not 0, characters a second; negative shows each line whole. */
  double auto_seconds; /* If not 0, how long a whole line stays before it advances; negative for never. */
} weft_own_settings;

typedef struct { const weft_entity *items; size_t count; } weft_entity_list;

typedef struct { const weft_value *items; size_t count; } weft_value_list;

typedef struct { const char *const *items; size_t count; } weft_text_list;

/* A command as a script has it. */
typedef struct {
  const char *name;
  weft_value args; /* An object of its fields, in which a computed one is null. */
} weft_script_command;

typedef struct { const weft_script_command *items; size_t count; } weft_script_command_list;

/* Says whether a problem stops what it is found in. */
typedef enum {
  WEFT_SEVERITY_ERROR,
  WEFT_SEVERITY_WARNING
} weft_severity;

/* A mistake in content, with its place as far as that is known. */
typedef struct {
  weft_severity severity;
  const char *code;
  const char *message;
  const char *mend; /* What would likely put it right. */
  const char *file;
  const char *script;
  const char *node;
  int32_t line; /* From 1. */
  int32_t column; /* From 1, in characters. */
  weft_text_list stack; /* The story's calls, innermost first. */
} weft_problem;

typedef struct { const weft_problem *items; size_t count; } weft_problem_list;

/* Says what an event tells, and so which of its fields are there. */
typedef enum {
  WEFT_EVENT_STORY_START,
  WEFT_EVENT_STORY_END,
  WEFT_EVENT_SCRIPT_START,
  WEFT_EVENT_SCRIPT_END,
  WEFT_EVENT_LINE,
  WEFT_EVENT_RESUME,
  WEFT_EVENT_CHOICES,
  WEFT_EVENT_CHOSE,
  WEFT_EVENT_COMMAND,
  WEFT_EVENT_HURRY,
  WEFT_EVENT_CANCEL,
  WEFT_EVENT_WAIT,
  WEFT_EVENT_TIMEOUT,
  WEFT_EVENT_CHANGE,
  WEFT_EVENT_LOG,
  WEFT_EVENT_ACTION,
  WEFT_EVENT_SCENE,
  WEFT_EVENT_WARNING,
  WEFT_EVENT_ERROR
} weft_event_kind;

/* A use of one of the game's own styles. */
typedef struct {
  const char *name;
  const char *setting; /* What follows the =, or "". */
} weft_style;

typedef struct { const weft_style *items; size_t count; } weft_style_list;

/* A stretch of text in one style. */
typedef struct {
  const char *text;
  bool bold;
  bool italic;
  const char *color;
  const char *ruby; /* A reading, to show above the text. */
  weft_style_list styles; /* The game's own, outermost first. */
} weft_run;

typedef struct { const weft_run *items; size_t count; } weft_run_list;

/* A choice on offer. */
typedef struct {
  const char *text;
  weft_run_list runs; /* The same text in stretches, if it has styles. */
  bool enabled;
  const char *reason; /* Why it is disabled, if the writer says. */
  bool spoken; /* Once picked, it comes again as a line. */
  weft_text_list tags;
  const char *node;
  const char *input; /* For a StoryFlow input option, its type: string, integer, float, boolean or enum. */
  weft_value value; /* What that input holds. */
  weft_text_list choices; /* What an enum input may hold. */
} weft_option;

typedef struct { const weft_option *items; size_t count; } weft_option_list;

/* The part of a line's life in which a command runs. */
typedef enum {
  WEFT_PHASE_ENTER,
  WEFT_PHASE_FLOW,
  WEFT_PHASE_CHOICE,
  WEFT_PHASE_EXIT,
  WEFT_PHASE_DELAY
} weft_phase;

/* A question that the player answers with text. */
typedef struct {
  const char *name; /* Of the variable that takes the answer. */
  const char *prompt;
  const char *default_text; /* What a blank answer stands for. */
  bool required; /* It has no default, so ask again when the answer is blank. */
} weft_input;

/* Something that the host should know of. */
typedef struct {
  weft_event_kind kind;
  int32_t story; /* The number of the story that it comes from, or 0. */
  weft_entity owner; /* The entity whose story or graph it comes from. */
  const char *script; /* For script_start, script_end, line, resume. */
  const char *node; /* For line, resume. */
  const char *speaker; /* For line, resume. The name to show; empty for narration. */
  const char *text; /* For line, resume. */
  weft_run_list runs; /* For line, resume. The same text in stretches, if it has styles. */
  const char *character; /* For line, resume. The speaker's id in weft.json, or path in StoryFlow. */
  const char *title; /* For line, resume. StoryFlow's. */
  const char *portrait; /* For line, resume. StoryFlow's, as a path from the project's root. */
  weft_text_list blocks; /* For line, resume. StoryFlow's further paragraphs. */
  bool picked; /* For line, resume. In the backlog: this is an option that the player picked. */
  bool joined; /* For line, resume. It continues the line before, and its text is what it adds. */
  weft_text_list tags; /* For line, resume. */
  bool again; /* For line, resume, choices, command. It is told again, after a load, a rollback or a change. */
  weft_option_list options; /* For choices. */
  int32_t index; /* For chose. Of the option that was picked, from 0. */
  const char *name; /* For command, hurry, cancel, timeout, change, action, scene. Of a command, timer, variable, verb or scene. */
  weft_value args; /* For command, hurry, cancel, action. An object. */
  int32_t hold; /* For command, hurry, cancel. The number of an action that the story waits for; else 0. */
  weft_phase phase; /* For command. */
  int32_t at; /* For command. For a command in mid-line, the characters before it. */
  const weft_input *input; /* For command. Given if the story now waits for an answer. */
  double seconds; /* For wait. */
  const char *scope; /* For change. "global", "local", or a character or data asset. */
  weft_value value; /* For change. */
  const char *message; /* For log. */
  const char *entity; /* For log, action, warning, error. Its name. */
  int32_t tick; /* For log, action, warning, error. */
  weft_problem problem; /* For warning, error. */
} weft_event;

typedef struct { const weft_story *items; size_t count; } weft_story_list;

/* A name that a script used, with its file. */
typedef struct {
  const char *name;
  const char *file; /* From the project's root; empty if the project has no such file. */
  const char *color; /* For a background that is a plain colour: that colour, as CSS writes it. */
} weft_asset;

typedef struct { const weft_asset *items; size_t count; } weft_asset_list;

/* A character on the stage. Its name is that of its picture. */
typedef struct {
  const char *name;
  const char *file; /* From the project's root; empty if the project has no such file. */
  const char *color; /* For a background that is a plain colour: that colour, as CSS writes it. */
  const char *id;
  const char *at;
  weft_asset_list layers; /* Over that picture, from back to front. */
  double y; /* Above the bottom edge, as a share of the stage's height. */
  double scale; /* Left out for the usual size. */
  double z; /* Higher is in front. */
  bool flip;
} weft_actor;

typedef struct { const weft_actor *items; size_t count; } weft_actor_list;

/* A clip that is playing. */
typedef struct {
  const char *name;
  const char *file; /* From the project's root; empty if the project has no such file. */
  const char *color; /* For a background that is a plain colour: that colour, as CSS writes it. */
  double volume;
  bool loop;
} weft_sound;

/* What the commands so far have left on screen and playing. */
typedef struct {
  const weft_asset *background;
  weft_actor_list cast;
  const weft_asset *picture; /* Covers the background and the cast. */
  const weft_sound *music;
  const weft_sound *ambient;
  const weft_sound *audio; /* StoryFlow's one dialogue channel. */
  const char *layout; /* Box, page or prose. */
  const char *choice_style;
  bool dark; /* Between a fade_out and the next fade_in. */
} weft_stage;

/* A picture, sound or video that a story may soon need. */
typedef struct {
  const char *name;
  const char *file; /* From the project's root; empty if the project has no such file. */
  const char *color; /* For a background that is a plain colour: that colour, as CSS writes it. */
  const char *command; /* That uses it, such as bg or voice; image or audio if the name is a path from the project's root. */
} weft_upcoming_asset;

typedef struct { const weft_upcoming_asset *items; size_t count; } weft_upcoming_asset_list;

/* A line of a story, ready to show. Its strings are plain text, never markup. */
typedef struct {
  const char *speaker; /* The name to show; empty for narration. */
  const char *text;
  weft_run_list runs; /* The same text in stretches, if it has styles. */
  const char *character; /* The speaker's id in weft.json, or path in StoryFlow. */
  const char *title; /* StoryFlow's. */
  const char *portrait; /* StoryFlow's, as a path from the project's root. */
  weft_text_list blocks; /* StoryFlow's further paragraphs. */
  bool picked; /* In the backlog: this is an option that the player picked. */
  bool joined; /* It continues the line before, and its text is what it adds. */
  weft_text_list tags;
} weft_line;

typedef struct { const weft_line *items; size_t count; } weft_line_list;

/* An ending, or a picture of the gallery. */
typedef struct {
  const char *name; /* Its key in weft.json. */
  const char *title;
  bool found; /* In this playthrough or an earlier one. */
  const weft_asset *picture;
} weft_trophy;

typedef struct { const weft_trophy *items; size_t count; } weft_trophy_list;

/* What a story is waiting for: time or its events to be pulled, its line to be typed, an advance, a pick, text or a held action. */
typedef enum {
  WEFT_WAIT_TIME,
  WEFT_WAIT_TYPING,
  WEFT_WAIT_ADVANCE,
  WEFT_WAIT_PICK,
  WEFT_WAIT_TEXT,
  WEFT_WAIT_ACTION,
  WEFT_WAIT_ENDED
} weft_wait;

/* An action that a story waits for the host to finish. */
typedef struct {
  int32_t hold; /* Its number. */
  const char *name;
  weft_value args; /* An object. */
} weft_held_action;

/* The entities that are new since a mark. */
typedef struct {
  weft_entity_list entities;
  int64_t mark; /* To give with the next request. */
} weft_spawned;

/* The type of a port. */
typedef enum {
  WEFT_PORT_ANY,
  WEFT_PORT_BOOL,
  WEFT_PORT_NUMBER,
  WEFT_PORT_STRING,
  WEFT_PORT_ENTITY
} weft_port_type;

/* A parameter or a result of a verb. */
typedef struct {
  const char *name;
  weft_port_type type;
} weft_port;

typedef struct { const weft_port *items; size_t count; } weft_port_list;

/* Declares one of the game's own actions or queries. */
typedef struct {
  const char *name;
  weft_port_list params;
  weft_port_list results;
  bool query; /* It only answers: a function in expressions, and a node with no exec pins. */
  bool reversible; /* A story may be rolled back past this action, and run it again. */
  bool undoes; /* The host is called to undo this action when a story is rolled back past it. */
  bool holds; /* A story waits at this action until the host finishes it. */
  bool as_event; /* The action has no function, and reaches the host as an event. */
  int32_t optional; /* How many of the last parameters a command may leave out. */
} weft_verb;

/* What a call is for: to run or undo a verb, to do what it left for later, or to give or take back the host's own data. */
typedef enum {
  WEFT_PURPOSE_RUN,
  WEFT_PURPOSE_UNDO,
  WEFT_PURPOSE_SAVE,
  WEFT_PURPOSE_LOAD,
  WEFT_PURPOSE_LATER
} weft_purpose;

/* The engine's call of a function of the host's. */
typedef struct {
  weft_purpose purpose;
  int32_t game; /* Its number. */
  const char *verb; /* Empty for a save or a load. */
  weft_value args; /* An object, by the names of the verb's parameters; for a load, the data that was saved. */
  int32_t story; /* The number of the story that runs the verb, or 0. */
  weft_entity entity; /* That the script runs as, or 0. */
  double seconds; /* The length of the tick. */
  int32_t hold; /* The number of the held action that the call begins; 0 if no story waits for it. */
  bool again; /* That action began before a save, which has now been loaded. */
  int32_t later; /* For the purpose later, the number that the verb answered with. */
} weft_call;

/* How an action turned out, for a behaviour tree. For a held action, any but running ends it at once. */
typedef enum {
  WEFT_STATUS_SUCCESS,
  WEFT_STATUS_FAILURE,
  WEFT_STATUS_RUNNING
} weft_status;

/* A file of a project, with its text or its bytes. A picture or a sound needs neither. */
typedef struct {
  const char *path; /* From the project's root, with slashes. */
  const char *text;
  weft_bytes bytes;
} weft_file;

typedef struct { const weft_file *items; size_t count; } weft_file_list;
/* END GENERATED types */

typedef struct {
  const char *message;
  const char *code; /* the kind of failure, such as "not_offered", "bad_save", "stale_handle" or "wrong_thread" */
  weft_problem_list problems; /* the mistakes in content behind it */
} weft_error;

/* Starts an engine that belongs to this thread. */
WEFT_API const weft_error *weft_open(weft_engine *engine);

/* Frees an engine and all that was made from it. Any thread may, while no call is using it. */
WEFT_API const weft_error *weft_close(weft_engine engine);

/* Makes an engine belong to this thread, while no call is using it. */
WEFT_API const weft_error *weft_adopt(weft_engine engine);

/* These read a project. A script with a mistake does not fail the load: see weft_project_problems. */
WEFT_API const weft_error *weft_load_folder(weft_engine engine, const char *path, weft_project *project);
WEFT_API const weft_error *weft_load_files(weft_engine engine, const weft_file *files, size_t count, weft_project *project);

/* What a function of the host's answers with. If it does none of these, it has succeeded with no result. */
typedef struct weft_outcome weft_outcome;
WEFT_API void weft_give(weft_outcome *outcome, weft_value result);
WEFT_API void weft_give_status(weft_outcome *outcome, weft_status status);
WEFT_API void weft_give_error(weft_outcome *outcome, const char *reason);

/*
 * Has a verb's function called again as soon as no script is running, which is when a game can be saved, loaded or rolled back.
 * That call has the same arguments, the purpose WEFT_PURPOSE_LATER, and this number, which must not be 0.
 */
WEFT_API void weft_give_later(weft_outcome *outcome, int32_t number);

/* A function of the host's. It may call Weft, and must return: no longjmp or C++ exception may leave it. */
typedef void (*weft_function)(weft_game game, const weft_call *call, weft_outcome *outcome, void *data);

/* Adds one of the game's own verbs, for the projects that are loaded after it. */
WEFT_API const weft_error *weft_declare(weft_engine engine, const weft_verb *verb, weft_function function, void *data);

/* Has a function give the host's own data at each save, and take it back at each load, of the games that are made after this. */
WEFT_API const weft_error *weft_declare_saver(weft_engine engine, weft_function function, void *data);

/* Registers the contents of an .esgraph file under a name that agents and graph calls can use. */
WEFT_API const weft_error *weft_declare_graph(weft_engine engine, const char *name, const char *esgraph);

/* BEGIN GENERATED requests */

/* ---- Project. A loaded project, which never changes. Any number of games can share one. ---- */

/* Makes a game with no story started and an empty world. */
WEFT_API const weft_error *weft_project_new_game(weft_project project, const weft_game_options *options, weft_game *out);

/* Returns the game's name. */
WEFT_API const weft_error *weft_project_title(weft_project project, const char **out);

/* Returns the codes of the project's languages, the one it is written in first. */
WEFT_API const weft_error *weft_project_languages(weft_project project, weft_text_list *out);

/* Returns the names of the scripts that a story can start at. */
WEFT_API const weft_error *weft_project_scripts(weft_project project, weft_text_list *out);

/* Returns the labels of a script. A story can start at "script#label". */
WEFT_API const weft_error *weft_project_labels(weft_project project, const char *script, weft_text_list *out);

/* Returns every command in the project's scripts, for a game that prepares or checks what they name. */
WEFT_API const weft_error *weft_project_commands(weft_project project, weft_script_command_list *out);

/* Returns the mistakes that loading noticed. `weft check` finds more. */
WEFT_API const weft_error *weft_project_problems(weft_project project, weft_problem_list *out);

/* Returns the colour that weft.json gives a line's character. */
WEFT_API const weft_error *weft_project_color(weft_project project, const char *character, const char **out);

/* Returns the file for a name that a command such as bg, char, music, sfx or voice uses, or nothing. */
WEFT_API const weft_error *weft_project_asset(weft_project project, const char *command, const char *name, const char **out);

/* Returns the file that an Estella reference names, by its path or its uuid. */
WEFT_API const weft_error *weft_project_path(weft_project project, const char *reference, const char **out);

/* Returns the keys that the project's graphs name. */
WEFT_API const weft_error *weft_project_keys(weft_project project, weft_text_list *out);

/* Lets go of the project. Its games go on. */
WEFT_API const weft_error *weft_project_free(weft_project project);

/* ---- Game. One playthrough: its variables, stories, stage, world, clock and random numbers. ---- */

/* Starts what the project says it begins with: its scene, its startup script, or both. */
WEFT_API const weft_error *weft_game_begin(weft_game game);

/* Starts another scene or story than the project's. */
WEFT_API const weft_error *weft_game_begin_at(weft_game game, const weft_opening *opening);

/* Starts a story at "path" or "path#label", or at the startup script. Nothing runs until events are pulled. */
WEFT_API const weft_error *weft_game_start(weft_game game, const char *target, weft_story *out);

/* Starts a story that has an owner, locals or settings of its own. */
WEFT_API const weft_error *weft_game_start_with(weft_game game, const char *target, const weft_start_options *options, weft_story *out);

/* Gives the game time: it types lines, counts waits and timers down, and ticks the world once. */
WEFT_API const weft_error *weft_game_update(weft_game game, double seconds);

/* Runs the stories until there is an event, and returns it, or nothing when all of them wait. */
WEFT_API const weft_error *weft_game_next(weft_game game, const weft_event **out);

/* Ends a held action, by the number that its call or event gave, and lets its story go on. */
WEFT_API const weft_error *weft_game_finish(weft_game game, int32_t hold, weft_value result);

/* Ends a held action with an error, which stops its story. */
WEFT_API const weft_error *weft_game_fail(weft_game game, int32_t hold, const char *reason);

/* Returns the stories that are running, oldest first. */
WEFT_API const weft_error *weft_game_stories(weft_game game, weft_story_list *out);

/* Reports whether nothing can happen until the host acts. */
WEFT_API const weft_error *weft_game_idle(weft_game game, bool *out);

/* Returns what is on screen and playing, to redraw from after a load or a rollback. */
WEFT_API const weft_error *weft_game_stage(weft_game game, weft_stage *out);

/* Returns the media that the startup script begins with, nearest first. A running story has its own. */
WEFT_API const weft_error *weft_game_upcoming(weft_game game, weft_upcoming_asset_list *out);

/* Returns the lines shown last, oldest first. */
WEFT_API const weft_error *weft_game_backlog(weft_game game, weft_line_list *out);

/* Returns how lines are to be shown: "box", "page" or "prose". */
WEFT_API const weft_error *weft_game_layout(weft_game game, const char **out);

/* Returns the end of the backlog: the lines and picks since the page was last cleared. */
WEFT_API const weft_error *weft_game_page(weft_game game, weft_line_list *out);

/* Returns the endings that weft.json lists. */
WEFT_API const weft_error *weft_game_endings(weft_game game, weft_trophy_list *out);

/* Returns the pictures that weft.json lists. */
WEFT_API const weft_error *weft_game_gallery(weft_game game, weft_trophy_list *out);

/* Returns the lines of weft.json's credits. One that starts with "# " is a heading. */
WEFT_API const weft_error *weft_game_credits(weft_game game, weft_text_list *out);

/* Returns all the seconds that the game has been given, those before a save included. */
WEFT_API const weft_error *weft_game_play_time(weft_game game, double *out);

/* Returns a global, or null if it was never set. */
WEFT_API const weft_error *weft_game_get(weft_game game, const char *name, weft_value *out);

/* Writes a global. */
WEFT_API const weft_error *weft_game_set(weft_game game, const char *name, weft_value value);

/* Returns the globals that are set, as an object. */
WEFT_API const weft_error *weft_game_globals(weft_game game, weft_value *out);

/* Returns the value of one of dialogue's expressions. It changes nothing. */
WEFT_API const weft_error *weft_game_evaluate(weft_game game, const char *expression, weft_value *out);

/* Returns how often "script#label", or a script, has been entered. */
WEFT_API const weft_error *weft_game_visits(weft_game game, const char *target, int32_t *out);

/* Runs a callable graph to its end, as an entity unless that is 0. Its inputs and outputs are objects. */
WEFT_API const weft_error *weft_game_call_graph(weft_game game, const char *graph, weft_entity entity, weft_value inputs, weft_value *out);

/* Returns a variable of a StoryFlow character or data asset. */
WEFT_API const weft_error *weft_game_character(weft_game game, const char *path, const char *name, weft_value *out);

/* Writes one. */
WEFT_API const weft_error *weft_game_set_character(weft_game game, const char *path, const char *name, weft_value value);

/* Gives a part of the shared state its first values again. */
WEFT_API const weft_error *weft_game_reset(weft_game game, weft_part part);

/* Decides the next random draws of stories, for a test or a replay. */
WEFT_API const weft_error *weft_game_roll(weft_game game, weft_number_list values);

/* Returns the code of the game's language. */
WEFT_API const weft_error *weft_game_language(weft_game game, const char **out);

/* Switches language. Each waiting line and menu is reported again, and nothing runs. */
WEFT_API const weft_error *weft_game_set_language(weft_game game, const char *code);

/* Returns the text of a StoryFlow string key in the game's language. */
WEFT_API const weft_error *weft_game_localize(weft_game game, const char *key, const char **out);

/* Returns the title, or what a scene's Text component shows, in the game's language. */
WEFT_API const weft_error *weft_game_caption(weft_game game, const char *text, const char **out);

/* Sets how many characters are typed in a second. 0 shows each line whole. */
WEFT_API const weft_error *weft_game_set_text_speed(weft_game game, double speed);

/* Makes each line advance by itself so long after it is typed. 0 turns that off. */
WEFT_API const weft_error *weft_game_set_auto(weft_game game, double seconds);

/* Returns that delay. */
WEFT_API const weft_error *weft_game_auto(weft_game game, double *out);

/* Says which lines pass without the player. */
WEFT_API const weft_error *weft_game_set_skip(weft_game game, weft_skip_mode mode);

/* Returns the skip mode, which turns itself off at a menu. */
WEFT_API const weft_error *weft_game_skipping(weft_game game, weft_skip_mode *out);

/* Changes the option of that name. */
WEFT_API const weft_error *weft_game_set_headless(weft_game game, bool headless);

/* Returns the whole game as JSON text, which loads in every host and into later versions of the project. */
WEFT_API const weft_error *weft_game_save(weft_game game, const char **out);

/* Replaces the game with a save, and reports each waiting line and menu again. If it fails, the game is as it was.
   Each held action is cancelled, and those of the save begin again under new numbers. */
WEFT_API const weft_error *weft_game_load(weft_game game, const char *save);

/* Goes on in an edited project. If it fails, the game is as it was. */
WEFT_API const weft_error *weft_game_reload(weft_game game, weft_project project);

/* Takes the variables and used options from a StoryFlow plugin's save. */
WEFT_API const weft_error *weft_game_import_story_flow_save(weft_game game, const char *save);

/* Returns the host's own data, which saves and snapshots keep. */
WEFT_API const weft_error *weft_game_host_data(weft_game game, weft_value *out);

/* Replaces that data. */
WEFT_API const weft_error *weft_game_set_host_data(weft_game game, weft_value data);

/* Returns what belongs to the player and is in no save, such as which lines have been shown. */
WEFT_API const weft_error *weft_game_read_marks(weft_game game, const char **out);

/* Merges such marks into the game's. */
WEFT_API const weft_error *weft_game_set_read_marks(weft_game game, const char *marks);

/* Makes a quick copy of the game, for any game of the same project. */
WEFT_API const weft_error *weft_game_snapshot(weft_game game, weft_snapshot *out);

/* Puts the game back as it was. It reports no events. */
WEFT_API const weft_error *weft_game_restore(weft_game game, weft_snapshot snapshot);

/* Lets go of the game. */
WEFT_API const weft_error *weft_game_free(weft_game game);

/* ---- Story. One running story. ---- */

/* The player's click: it finishes a line that is being typed, and leaves one that is whole. */
WEFT_API const weft_error *weft_story_advance(weft_story story);

/* Picks an option, counting from 0. */
WEFT_API const weft_error *weft_story_pick(weft_story story, int32_t index);

/* Answers an input. Empty text takes its default. */
WEFT_API const weft_error *weft_story_answer(weft_story story, const char *text);

/* Gives a StoryFlow input option a value. */
WEFT_API const weft_error *weft_story_set_option(weft_story story, int32_t index, weft_value value);

/* Says that the line's voice clip has finished. */
WEFT_API const weft_error *weft_story_clip_ended(weft_story story);

/* Moves the story's clock to when its next timer runs out, and reports whether one is running. */
WEFT_API const weft_error *weft_story_run_out_timer(weft_story story, bool *out);

/* Returns what the story waits for, once its events have been pulled. */
WEFT_API const weft_error *weft_story_waiting(weft_story story, weft_wait *out);

/* Returns the line on show, if there is one. */
WEFT_API const weft_error *weft_story_line(weft_story story, const weft_line **out);

/* Returns the lines that the one on show is joined to, oldest first. */
WEFT_API const weft_error *weft_story_earlier(weft_story story, weft_line_list *out);

/* Returns the part of the line's text that has been typed so far. */
WEFT_API const weft_error *weft_story_typed(weft_story story, const char **out);

/* Returns the options on offer. */
WEFT_API const weft_error *weft_story_options(weft_story story, weft_option_list *out);

/* Returns the input that the story waits at, if it does. */
WEFT_API const weft_error *weft_story_input(weft_story story, const weft_input **out);

/* Returns the seconds until the story's next timer runs out, if one is running. */
WEFT_API const weft_error *weft_story_time_left(weft_story story, const double **out);

/* Returns the held action that the story waits for, if it does. */
WEFT_API const weft_error *weft_story_action(weft_story story, const weft_held_action **out);

/* Returns what the story may show or play within its next 40 lines and options, nearest first, for a game that loads media ahead. */
WEFT_API const weft_error *weft_story_upcoming(weft_story story, weft_upcoming_asset_list *out);

/* Returns the entity that the story belongs to, or 0. */
WEFT_API const weft_error *weft_story_owner(weft_story story, weft_entity *out);

/* Returns the story's own settings. */
WEFT_API const weft_error *weft_story_settings(weft_story story, weft_own_settings *out);

/* Replaces them. */
WEFT_API const weft_error *weft_story_set_settings(weft_story story, const weft_own_settings *settings);

/* Returns the name of the script that is running, or that ran last. */
WEFT_API const weft_error *weft_story_script(weft_story story, const char **out);

/* Reports whether an error ended the story. */
WEFT_API const weft_error *weft_story_failed(weft_story story, bool *out);

/* Reports whether there is a line, menu or input to roll back to. */
WEFT_API const weft_error *weft_story_can_go_back(weft_story story, bool *out);

/* Rolls back to the line, menu or input before this one, which is reported again. */
WEFT_API const weft_error *weft_story_back(weft_story story);

/* Rolls back to the menu before this one. */
WEFT_API const weft_error *weft_story_back_to_menu(weft_story story);

/* Ends the story at once. */
WEFT_API const weft_error *weft_story_stop(weft_story story);

/* Stops the story's clock and its events. */
WEFT_API const weft_error *weft_story_pause(weft_story story);

/* Undoes a pause. */
WEFT_API const weft_error *weft_story_resume(weft_story story);

/* Reports whether the story is paused. */
WEFT_API const weft_error *weft_story_paused(weft_story story, bool *out);

/* Returns the running script's local of that name, else the global. */
WEFT_API const weft_error *weft_story_get(weft_story story, const char *name, weft_value *out);

/* Writes the running script's local of that name, else the global. */
WEFT_API const weft_error *weft_story_set(weft_story story, const char *name, weft_value value);

/* Returns the running script's locals, as an object. */
WEFT_API const weft_error *weft_story_locals(weft_story story, weft_value *out);

/* Gives them their first values again. */
WEFT_API const weft_error *weft_story_reset_locals(weft_story story);

/* ---- World. A game's entities, with their graphs, state machines and trees. ---- */

/* Runs the world once without moving the stories' clocks. */
WEFT_API const weft_error *weft_world_tick(weft_game game, double seconds);

/* Returns how many ticks have run. */
WEFT_API const weft_error *weft_world_ticks(weft_game game, int32_t *out);

/* Returns the path of the scene that was loaded last. */
WEFT_API const weft_error *weft_world_scene(weft_game game, const char **out);

/* Replaces the entities with those of a scene. */
WEFT_API const weft_error *weft_world_load_scene(weft_game game, const char *scene);

/* Makes an entity from an object of components by type. */
WEFT_API const weft_error *weft_world_spawn(weft_game game, const char *name, weft_value components, weft_entity *out);

/* Makes the entities of a prefab, and returns its root. */
WEFT_API const weft_error *weft_world_spawn_prefab(weft_game game, const char *prefab, weft_entity *out);

/* Removes an entity and its descendants. */
WEFT_API const weft_error *weft_world_despawn(weft_game game, weft_entity entity);

/* Reports whether an entity is there. */
WEFT_API const weft_error *weft_world_alive(weft_game game, weft_entity entity, bool *out);

/* Returns the living entity that last got a name, or 0. */
WEFT_API const weft_error *weft_world_find(weft_game game, const char *name, weft_entity *out);

/* Returns the living entities, in spawn order. */
WEFT_API const weft_error *weft_world_entities(weft_game game, weft_entity_list *out);

/* Returns the living entities that have a component and were spawned after a mark.
   The mark 0 gives them all: begin with it again after a load or a restore. */
WEFT_API const weft_error *weft_world_spawned_with(weft_game game, const char *component, int64_t mark, weft_spawned *out);

/* Returns an entity's name. */
WEFT_API const weft_error *weft_world_name(weft_game game, weft_entity entity, const char **out);

/* Returns an entity's parent, or 0. */
WEFT_API const weft_error *weft_world_parent(weft_game game, weft_entity entity, weft_entity *out);

/* Puts an entity under another, or under none if that is 0. */
WEFT_API const weft_error *weft_world_set_parent(weft_game game, weft_entity entity, weft_entity parent);

/* Returns all of an entity's components, as an object by type. */
WEFT_API const weft_error *weft_world_components(weft_game game, weft_entity entity, weft_value *out);

/* Gives an entity a component, in place of any of that type. */
WEFT_API const weft_error *weft_world_add_component(weft_game game, weft_entity entity, const char *component, weft_value data);

/* Takes a component from an entity. */
WEFT_API const weft_error *weft_world_remove_component(weft_game game, weft_entity entity, const char *component);

/* Returns a field such as "Transform.position.x", or a whole component. */
WEFT_API const weft_error *weft_world_get(weft_game game, weft_entity entity, const char *path, weft_value *out);

/* Writes a field. */
WEFT_API const weft_error *weft_world_set(weft_game game, weft_entity entity, const char *path, weft_value value);

/* Returns one field of each of some entities, in one request. */
WEFT_API const weft_error *weft_world_get_all(weft_game game, weft_entity_list entities, const char *path, weft_value_list *out);

/* Writes one field of each of some entities, in one request. It stops at the first that fails. */
WEFT_API const weft_error *weft_world_set_all(weft_game game, weft_entity_list entities, const char *path, weft_value_list values);

/* Returns the variables of an entity's graph, as an object. */
WEFT_API const weft_error *weft_world_variables(weft_game game, weft_entity entity, weft_value *out);

/* Writes one of them. */
WEFT_API const weft_error *weft_world_set_variable(weft_game game, weft_entity entity, const char *name, weft_value value);

/* Returns a value on the blackboard that an entity's graph, state machine and tree share. */
WEFT_API const weft_error *weft_world_blackboard(weft_game game, weft_entity entity, const char *key, weft_value *out);

/* Writes one. */
WEFT_API const weft_error *weft_world_set_blackboard(weft_game game, weft_entity entity, const char *key, weft_value value);

/* Makes a trigger pending for an entity's state machine. */
WEFT_API const weft_error *weft_world_fire(weft_game game, weft_entity entity, const char *trigger);

/* Delivers an event to an entity at once. Other is a contact's partner. */
WEFT_API const weft_error *weft_world_emit(weft_game game, weft_entity entity, const char *name, weft_entity other);

/* Delivers a pointer event such as "click", which the entity's ancestors hear too. */
WEFT_API const weft_error *weft_world_emit_up(weft_game game, weft_entity entity, const char *name);

/* Says that a key is down or up. Keys go by the web's KeyboardEvent.code, such as "KeyA" or "ArrowLeft". */
WEFT_API const weft_error *weft_world_set_key(weft_game game, const char *key, bool down);

/* Lets go of every key. */
WEFT_API const weft_error *weft_world_release_keys(weft_game game);

/* Says where the pointer is on the screen. */
WEFT_API const weft_error *weft_world_set_pointer(weft_game game, double x, double y);

/* ---- Snapshot. A quick copy of a game. ---- */

/* Lets go of the snapshot. */
WEFT_API const weft_error *weft_snapshot_free(weft_snapshot snapshot);
/* END GENERATED requests */

/*
 * The protocol itself, for bindings to other languages: see docs/protocol.md. Both return the reply's JSON, which has no
 * zero byte after it and lasts until the engine's next call. The caller answers the engine's questions.
 */
WEFT_API const char *weft_send(weft_engine engine, const char *request, size_t size, size_t *reply_size);
WEFT_API const char *weft_quick(weft_engine engine, int32_t op, double a, double b, double c, size_t *reply_size);

#ifdef __cplusplus
}
#endif

#endif
