-- Weft for LuaJIT and LÖVE, over the C library. docs/hosts.md is the guide.
--
-- A request that fails raises a table with `message`, `code` and `problems`. Options count from 1, as Lua does.

local ffi = require("ffi")

ffi.cdef([[
typedef struct { const char *message, *code; } weft_error;
const weft_error *weft_open(uint32_t *engine);
const weft_error *weft_close(uint32_t engine);
const weft_error *weft_load_folder(uint32_t engine, const char *path, int32_t project[2]);
const char *weft_send(uint32_t engine, const char *request, size_t size, size_t *reply_size);
const char *weft_quick(uint32_t engine, int32_t op, double a, double b, double c, size_t *reply_size);
]])

local weft = {}

--- Stands for null in a list, where nil would leave a hole.
weft.null = setmetatable({}, { __tostring = function() return "null" end })

---@class weft.Error
---@field message string
---@field code string The kind of failure, such as "not_offered", "bad_save" or "stale_handle".
---@field problems weft.Problem[]? The mistakes in content behind it.
local Error = { __tostring = function(e) return e.message end }

---@param message string
---@param code string
---@param problems weft.Problem[]?
local function raise(message, code, problems)
  error(setmetatable({ message = message, code = code, problems = problems }, Error))
end

-- JSON. The engine writes it valid and with no spaces, so reading checks nothing.

local Object = {} -- marks a table that was an object, so that it is one again when it is empty
local deepest = 500

---@param value any
---@param depth integer
---@return string
local function encode(value, depth)
  local kind = type(value)
  if kind == "string" then
    return '"' .. value:gsub('[%z\1-\31"\\]', function(c) return ("\\u%04x"):format(c:byte()) end) .. '"'
  elseif kind == "number" and value - value == 0 then
    return ("%.17g"):format(value)
  elseif kind == "boolean" then
    return tostring(value)
  elseif value == nil or value == weft.null or kind == "number" then
    return "null"
  elseif kind ~= "table" then
    raise("a script cannot hold a " .. kind, "bad_request")
  elseif depth > deepest then
    raise("the value nests too deep, or holds itself", "limit")
  end
  local keys, parts = {}, {}
  for key in pairs(value) do keys[#keys + 1] = key end
  if #keys == #value and getmetatable(value) ~= Object then
    for i = 1, #value do parts[i] = encode(value[i], depth + 1) end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  table.sort(keys, function(a, b) return tostring(a) < tostring(b) end) -- so that every run is alike
  for i, key in ipairs(keys) do parts[i] = encode(tostring(key), depth) .. ":" .. encode(value[key], depth + 1) end
  return "{" .. table.concat(parts, ",") .. "}"
end

local escapes = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }

---@param json string
---@param at integer Of the opening quote.
---@return string, integer
local function decodeString(json, at)
  local parts = {}
  while true do
    local stop = json:find('["\\]', at + 1) --[[@as integer]]
    parts[#parts + 1] = json:sub(at + 1, stop - 1)
    if json:sub(stop, stop) == '"' then return table.concat(parts), stop + 1 end
    local letter = json:sub(stop + 1, stop + 1)
    if letter == "u" then -- the engine escapes only control characters so
      parts[#parts + 1], at = string.char(tonumber(json:sub(stop + 2, stop + 5), 16)), stop + 5
    else
      parts[#parts + 1], at = escapes[letter] or letter, stop + 1
    end
  end
end

---@param json string
---@param at integer
---@return any value, integer after
local function decode(json, at)
  local first = json:sub(at, at)
  if first == '"' then return decodeString(json, at) end
  if first ~= "{" and first ~= "[" then
    local word = json:match("^[^,%]}]+", at)
    if word == "true" or word == "false" then return word == "true", at + #word end
    return tonumber(word), at + #word
  end
  local items, last = first == "{" and setmetatable({}, Object) or {}, first == "{" and "}" or "]"
  if json:sub(at + 1, at + 1) == last then return items, at + 2 end
  repeat
    local key, item = #items + 1, nil
    if first == "{" then key, at = decodeString(json, at + 1) end
    item, at = decode(json, at + 1)
    if item == nil and first == "[" then item = weft.null end
    items[key] = item
  until json:sub(at, at) == last
  return items, at + 1
end

---@param bytes string
---@return string
local function base64(bytes)
  local letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
  local out, size = ffi.new("char[?]", #bytes / 3 * 4 + 4), 0
  for i = 1, #bytes, 3 do
    local a, b, c = bytes:byte(i, i + 2)
    local bits = a * 65536 + (b or 0) * 256 + (c or 0)
    for shift = 18, 0, -6 do
      out[size], size = letters:byte(bit.band(bit.rshift(bits, shift), 63) + 1), size + 1
    end
  end
  local padding = -#bytes % 3
  return ffi.string(out, size - padding) .. ("="):rep(padding)
end

-- The engine.

---@class weft.Engine One instance of the engine, with the game's own verbs. Declare those before loading a project.
---@field package library any
---@field package handle any
---@field package verbs table<string, { run: function, undo: function?, holds: boolean? }>
---@field package games table<integer, weft.Game>
---@field package left table<integer, function[]> What verbs have left for later, by the number that each answered with.
---@field package lastLeft integer
---@field package saver weft.Saver?
---@field package folder weft.Folder?
local Engine = {}
Engine.__index = Engine

local Project, Game, Story, World, Snapshot = {}, {}, {}, {}, {}
for _, class in ipairs({ Project, Game, Story, World, Snapshot }) do class.__index = class end

---@param failure any A weft_error, or NULL.
local function check(failure)
  if failure ~= nil then raise(ffi.string(failure.message), ffi.string(failure.code)) end
end

local libraries = {} -- kept for good, since an engine's finalizer needs its library

--- Starts an engine.
---@param path string? Of the C library. By default the system looks for it.
---@return weft.Engine
function weft.open(path)
  path = path or "libweft"
  libraries[path] = libraries[path] or ffi.load(path)
  local library, handle = libraries[path], ffi.new("uint32_t[1]")
  check(library.weft_open(handle))
  ffi.gc(handle, function() library.weft_close(handle[0]) end)
  local engine = setmetatable({ library = library, handle = handle, verbs = {}, games = {}, left = {}, lastLeft = 0 }, Engine)
  engine:send("engine.hello", { version = weft.protocolVersion })
  return engine
end

--- Frees the engine, with its projects and games.
function Engine:close() self.library.weft_close(self.handle[0]) end

local replySize = ffi.new("size_t[1]")

---@param op string
---@param fields table
---@return string
local function request(op, fields)
  local rest = next(fields) and "," .. encode(fields, 0):sub(2) or "}"
  return '{"op":"' .. op .. '"' .. rest
end

---@param engine weft.Engine
---@param message string
---@return string
local function exchange(engine, message)
  local reply = engine.library.weft_send(engine.handle[0], message, #message, replySize)
  return ffi.string(reply, replySize[0])
end

local answer ---@type fun(engine: weft.Engine, question: weft.Reply): weft.Answer

--- Answers the engine's questions until it gives a result or an error. It always gets an answer, or it would wait for ever.
---@param engine weft.Engine
---@param json string
---@return any
local function finish(engine, json)
  while json ~= "{}" and not json:find('^{"result"') and not json:find('^{"error"') do
    local ok, message = pcall(function()
      return request("engine.return", { answer = answer(engine, (decode(json, 1))) })
    end)
    if not ok then message = request("engine.return", { answer = { error = "error: " .. tostring(message) } }) end
    json = exchange(engine, message)
  end
  local reply = decode(json, 1)
  if reply.error then raise(reply.error, reply.code, reply.problems) end
  return reply.result
end

--- Sends any request of the protocol, and returns its result.
---@param op string
---@param fields table
---@return any
function Engine:send(op, fields) return finish(self, exchange(self, request(op, fields))) end

---@package
---@param op integer
---@param a number
---@param b number
---@param c number
---@return any
function Engine:quick(op, a, b, c)
  local reply = self.library.weft_quick(self.handle[0], op, a, b, c, replySize)
  if replySize[0] == #"{}" then return nil end
  return finish(self, ffi.string(reply, replySize[0]))
end

--- Returns the number of a handle that a request names, which must be of this engine.
---@package
---@param handle { engine: weft.Engine, id: integer }
---@return integer
function Engine:own(handle)
  if type(handle) ~= "table" or handle.engine ~= self then raise("the handle is not of this engine", "stale_handle") end
  return handle.id
end

---@package
---@param id integer
---@return weft.Project
function Engine:asProject(id) return setmetatable({ engine = self, id = id }, Project) end

---@package
---@param id integer
---@return weft.Snapshot
function Engine:asSnapshot(id) return setmetatable({ engine = self, id = id }, Snapshot) end

--- Returns the one table for a game, so that a verb finds what the host keeps in it.
---@package
---@param id integer
---@return weft.Game
function Engine:asGame(id)
  if not self.games[id] then
    local world = setmetatable({ engine = self, game = id }, World)
    self.games[id] = setmetatable({ engine = self, id = id, world = world, held = {} }, Game)
  end
  return self.games[id]
end

---@class weft.Folder A project that is read as the engine needs it.
---@field list fun(path: string): string[] The names in a folder, with a slash after those of folders. The root is ".".
---@field read fun(path: string): string

--- Reads a project: a folder on disk, a table of files' contents by path, or a weft.Folder.
--- A script with a mistake does not fail the load: see Project:problems.
---@param source string|table<string, string>|weft.Folder
---@return weft.Project
function Engine:load(source)
  if type(source) == "string" then
    local project = ffi.new("int32_t[2]")
    check(self.library.weft_load_folder(self.handle[0], source, project))
    return self:asProject(project[1])
  end
  if type(source.list) == "function" then
    self.folder = source
    return self:asProject(self:send("engine.load", {}))
  end
  local files = {}
  for path, contents in pairs(source) do files[#files + 1] = { path = path, bytes = base64(contents) } end
  return self:asProject(self:send("engine.load", { files = files }))
end

--- Returns a folder of a LÖVE game, which may be inside its .love file.
---@param root string
---@return weft.Folder
function weft.loveFolder(root)
  local function full(path) return path == "." and root or root .. "/" .. path end
  local function isFolder(path) return love.filesystem.getInfo(path, "directory") ~= nil end
  return {
    list = function(path)
      if not isFolder(full(path)) then error("there is no folder " .. full(path), 0) end
      local names = love.filesystem.getDirectoryItems(full(path))
      for i, name in ipairs(names) do names[i] = isFolder(full(path) .. "/" .. name) and name .. "/" or name end
      return names
    end,
    read = function(path) return (assert(love.filesystem.read(full(path)))) end,
  }
end

-- Verbs.

---@class weft.VerbCall What a verb knows of the script that runs it.
---@field game weft.Game
---@field story weft.Story? The story that runs the verb, if one does.
---@field entity weft.Entity That the script runs as, or 0.
---@field seconds number The length of the tick.
---@field status weft.Status? Set this to tell a behaviour tree how the action turned out.
---@field again boolean A held action began before a save, which has now been loaded.
---@field hurried boolean? The player has skipped a held action: finish soon.
---@field later fun(run: function) Runs a function as soon as no script is running, when the game can be saved, loaded or rolled back.

---@alias weft.Run fun(args: table<string, any>, call: weft.VerbCall): any

---@class weft.ActionOptions
---@field results string[]? What the action returns, as its parameters are given.
---@field reversible boolean? A story may be rolled back past the action, and run it again.
---@field undo weft.Run? Undoes the action when a story is rolled back past it.
---@field optional integer? How many of the last parameters a command may leave out.

---@param written string[]? Such as { "item:string", "count:number" }.
---@return weft.Port[]
local function ports(written)
  local list = {}
  for i, port in ipairs(written or {}) do
    local name, kind = port:match("^(.-):(.*)$")
    list[i] = { name = name or port, type = kind or "any" }
  end
  return list
end

---@param engine weft.Engine
---@param verb weft.Verb
---@param params string[]
---@param run weft.Run?
---@param options weft.ActionOptions?
local function declare(engine, verb, params, run, options)
  options = options or {}
  verb.params, verb.results = ports(params), ports(options.results)
  verb.reversible, verb.optional, verb.undoes = options.reversible, options.optional, options.undo ~= nil
  verb.asEvent = run == nil
  engine:send("engine.declare", { verb = verb })
  engine.verbs[verb.name] = { run = run, undo = options.undo, holds = verb.holds, returns = #verb.results > 0 }
end

--- Declares a function for expressions, which is also a node with no exec pins.
---@param name string
---@param params string[] Such as { "item:string", "count:number" }.
---@param results weft.PortType|string[] One type, or several results by name.
---@param run weft.Run
function Engine:query(name, params, results, run)
  local named = type(results) == "string" and { "result:" .. results } or results
  declare(self, { name = name, query = true }, params, run, { results = named })
end

--- Declares a command for dialogue, which is also a node and a leaf of state machines and trees.
---@param name string
---@param params string[]
---@param run weft.Run? With none, the action comes as a `command` event.
---@param options weft.ActionOptions?
function Engine:action(name, params, run, options) declare(self, { name = name }, params, run, options) end

--- Declares an action that its story waits at. The function runs as a coroutine: coroutine.yield() returns the seconds
--- of the game's next update, and returning ends the action. One that the story no longer waits for is not resumed.
---@param name string
---@param params string[]
---@param run weft.Run? With none, it comes as a `command` event, whose `hold` is for Game:finish.
---@param options weft.ActionOptions?
function Engine:heldAction(name, params, run, options) declare(self, { name = name, holds = true }, params, run, options) end

--- Registers the contents of an .esgraph file under a name that agents and graph calls can use.
---@param name string
---@param esgraph string
function Engine:graph(name, esgraph) self:send("engine.graph", { name = name, esgraph = esgraph }) end

---@class weft.Saver
---@field save fun(game: weft.Game): any
---@field load fun(game: weft.Game, data: any) If this raises an error, the game is put back as it was.

--- Keeps the host's own data in the saves of the games that are made after this.
---@param saver weft.Saver
function Engine:setSaver(saver)
  self:send("engine.declareSaver", {})
  self.saver = saver
end

--- Runs a held action's coroutine on. When it returns, the action is ended.
---@param game weft.Game
---@param action { hold: integer, thread: thread, call: weft.VerbCall, over: boolean? }
local function resume(game, action, ...)
  local ok, result = coroutine.resume(action.thread, ...)
  if coroutine.status(action.thread) ~= "dead" then return end
  action.over = true
  if action.hold == 0 then -- a graph called it, and does not wait
    if not ok then error(result, 0) end
    return
  end
  if not ok then result = tostring(result) end
  local ended, refusal = pcall(ok and game.finish or game.fail, game, action.hold, result)
  if not ended and refusal.code ~= "not_held" then error(refusal) end
end

--- Runs or undoes a verb.
---@param engine weft.Engine
---@param game weft.Game
---@param asked weft.Call
---@return weft.Answer
local function callVerb(engine, game, asked)
  local verb, outcome, left = engine.verbs[asked.verb], {}, {}
  local call = { game = game, entity = asked.entity, seconds = asked.seconds, again = asked.again }
  call.story = asked.story ~= 0 and game:story(asked.story) or nil
  function call.later(run) left[#left + 1] = run end
  if asked.purpose == "undo" then
    verb.undo(asked.args, call)
  elseif verb.holds then
    local action = { hold = asked.hold, thread = coroutine.create(verb.run), call = call }
    resume(game, action, asked.args, call)
    game.held[#game.held + 1] = action
  else
    local value = verb.run(asked.args, call)
    if verb.returns then outcome.value = value end
    outcome.status = call.status
  end
  function call.later(run) run() end -- a held action goes on when no script is running
  if #left > 0 then
    engine.lastLeft = engine.lastLeft + 1
    outcome.later, engine.left[engine.lastLeft] = engine.lastLeft, left
  end
  return outcome
end

function answer(engine, question)
  if question.list then return { names = engine.folder.list(question.list) } end
  if question.read then return { bytes = base64(engine.folder.read(question.read)) } end
  local asked = question.call --[[@as weft.Call]]
  local game = engine:asGame(asked.game)
  if asked.purpose == "save" then
    return { value = engine.saver.save(game) }
  elseif asked.purpose == "load" then
    engine.saver.load(game, asked.args)
  elseif asked.purpose == "later" then
    local left = engine.left[asked.later]
    engine.left[asked.later] = nil
    for _, run in ipairs(left) do run() end
  else
    return callVerb(engine, game, asked)
  end
  return {}
end

-- The requests.

-- BEGIN GENERATED requests
weft.protocolVersion = 1

---@alias weft.PortType "any"|"bool"|"number"|"string"|"entity"

---@class weft.Port A parameter or a result of a verb.
---@field name string
---@field type weft.PortType

---@class weft.Verb Declares one of the game's own actions or queries.
---@field name string
---@field params weft.Port[]?
---@field results weft.Port[]?
---@field query boolean? It only answers: a function in expressions, and a node with no exec pins.
---@field reversible boolean? A story may be rolled back past this action, and run it again.
---@field undoes boolean? The host is called to undo this action when a story is rolled back past it.
---@field holds boolean? A story waits at this action until the host finishes it.
---@field asEvent boolean? The action has no function, and reaches the host as an event.
---@field optional integer? How many of the last parameters a command may leave out.

---@class weft.File A file of a project, with its text or its bytes. A picture or a sound needs neither.
---@field path string From the project's root, with slashes.
---@field text string?
---@field bytes string?

---@alias weft.Status "success"|"failure"|"running"

---@class weft.Answer Answers a question of the engine's.
---@field error string? Why it cannot be done.
---@field value any? A verb's result, as an object by name if it has several; or the data to save.
---@field status weft.Status?
---@field later integer? Any but 0 has the verb called again with this number, as soon as no script runs.
---@field names string[]? In a folder; those of folders end in a slash.
---@field bytes string? Of a file.

---@class weft.Limits Bounds what scripts can do. A 0 leaves the project's limit.
---@field steps integer? For one graph instance in one tick.
---@field graphDepth integer? Nested graph calls.
---@field callDepth integer? Nested script calls.
---@field storySteps integer? For a story between two waits for the player.
---@field entities integer? Alive at once.

---@class weft.GameOptions Sets up a game. Every field may be left out.
---@field seed integer? Of the random numbers; the same seed and inputs give the same run.
---@field headless boolean? Lines advance by themselves and waits pass at once.
---@field textSpeed number? Characters a second; 0 shows each line whole.
---@field history integer? Waits that a story can roll back; 0 for the project's default, -1 for none.
---@field backlog integer? Lines that the backlog keeps; 0 for 200, -1 for none.
---@field changes boolean? Report each write to a variable as an event.
---@field audio boolean? The host plays voice clips and says when they end, so lines can wait for them.
---@field switchScenes boolean? Scene.load replaces the entities, and does not only tell the host.
---@field limits weft.Limits?

---@class weft.Opening What a game begins with.
---@field scene string?
---@field graph string? To run by itself on one entity, in place of a scene.
---@field story string? Beside a scene or graph, it begins after the first tick.

---@alias weft.Entity integer

---@class weft.StartOptions Sets up one story.
---@field owner weft.Entity? Its verbs run as this entity, and it ends when that is despawned.
---@field locals any? An object of first values for locals that the script declares.
---@field ambient boolean? For barks: no backlog or history, and none of the player's skip, auto and text speed.
---@field textSpeed number? If not 0, characters a second; negative shows each line whole.
---@field autoSeconds number? If not 0, how long a whole line stays before it advances; negative for never.

---@alias weft.Part "globals"|"characters"|"progress"|"everything"

---@alias weft.SkipMode "off"|"read"|"all"

---@class weft.OwnSettings How one story departs from the player's settings.
---@field ambient boolean? For barks: no backlog or history, and none of the player's skip, auto and text speed.
---@field textSpeed number? If not 0, characters a second; negative shows each line whole.
---@field autoSeconds number? If not 0, how long a whole line stays before it advances; negative for never.

---@class weft.ScriptCommand A command as a script has it.
---@field name string
---@field args any An object of its fields, in which a computed one is null.

---@alias weft.Severity "error"|"warning"

---@class weft.Problem A mistake in content, with its place as far as that is known.
---@field severity weft.Severity
---@field code string
---@field message string
---@field mend string? What would likely put it right.
---@field file string?
---@field script string?
---@field node string?
---@field line integer? From 1.
---@field column integer? From 1, in characters.
---@field stack string[]? The story's calls, innermost first.

---@alias weft.EventKind "story_start"|"story_end"|"script_start"|"script_end"|"line"|"resume"|"choices"|"chose"|"command"|"hurry"|"cancel"|"wait"|"timeout"|"change"|"log"|"action"|"scene"|"warning"|"error"

---@class weft.Style A use of one of the game's own styles.
---@field name string
---@field setting string What follows the =, or "".

---@class weft.Run A stretch of text in one style.
---@field text string
---@field bold boolean?
---@field italic boolean?
---@field color string?
---@field ruby string? A reading, to show above the text.
---@field styles weft.Style[]? The game's own, outermost first.

---@class weft.Option A choice on offer.
---@field text string
---@field runs weft.Run[]? The same text in stretches, if it has styles.
---@field enabled boolean
---@field reason string? Why it is disabled, if the writer says.
---@field spoken boolean? Once picked, it comes again as a line.
---@field tags string[]?
---@field node string
---@field input string? For a StoryFlow input option, its type: string, integer, float, boolean or enum.
---@field value any? What that input holds.
---@field choices string[]? What an enum input may hold.

---@alias weft.Phase "enter"|"flow"|"choice"|"exit"|"delay"

---@class weft.Input A question that the player answers with text.
---@field name string Of the variable that takes the answer.
---@field prompt string
---@field default string What a blank answer stands for.
---@field required boolean? It has no default, so ask again when the answer is blank.

---@class weft.Event Something that the host should know of.
---@field kind weft.EventKind
---@field story integer The number of the story that it comes from, or 0.
---@field owner weft.Entity? The entity whose story or graph it comes from.
---@field script string? For script_start, script_end, line, resume.
---@field node string? For line, resume.
---@field speaker string? For line, resume. The name to show; empty for narration.
---@field text string? For line, resume.
---@field runs weft.Run[]? For line, resume. The same text in stretches, if it has styles.
---@field character string? For line, resume. The speaker's id in weft.json, or path in StoryFlow.
---@field title string? For line, resume. StoryFlow's.
---@field portrait string? For line, resume. StoryFlow's, as a path from the project's root.
---@field blocks string[]? For line, resume. StoryFlow's further paragraphs.
---@field picked boolean? For line, resume. In the backlog: this is an option that the player picked.
---@field joined boolean? For line, resume. It continues the line before, and its text is what it adds.
---@field tags string[]? For line, resume.
---@field again boolean? For line, resume, choices, command. It is told again, after a load, a rollback or a change.
---@field options weft.Option[]? For choices.
---@field index integer? For chose. Of the option that was picked, from 1.
---@field name string? For command, hurry, cancel, timeout, change, action, scene. Of a command, timer, variable, verb or scene.
---@field args any? For command, hurry, cancel, action. An object.
---@field hold integer? For command, hurry, cancel. The number of an action that the story waits for; else 0.
---@field phase weft.Phase? For command.
---@field at integer? For command. For a command in mid-line, the characters before it.
---@field input weft.Input? For command. Given if the story now waits for an answer.
---@field seconds number? For wait.
---@field scope string? For change. "global", "local", or a character or data asset.
---@field value any? For change.
---@field message string? For log.
---@field entity string? For log, action, warning, error. Its name.
---@field tick integer? For log, action, warning, error.
---@field problem weft.Problem? For warning, error.

---@class weft.Asset A name that a script used, with its file.
---@field name string
---@field file string From the project's root; empty if the project has no such file.
---@field color string? For a background that is a plain colour: that colour, as CSS writes it.

---@class weft.Actor A character on the stage. Its name is that of its picture.
---@field name string
---@field file string From the project's root; empty if the project has no such file.
---@field color string? For a background that is a plain colour: that colour, as CSS writes it.
---@field id string
---@field at string
---@field layers weft.Asset[]? Over that picture, from back to front.
---@field y number? Above the bottom edge, as a share of the stage's height.
---@field scale number? Left out for the usual size.
---@field z number? Higher is in front.
---@field flip boolean?

---@class weft.Sound A clip that is playing.
---@field name string
---@field file string From the project's root; empty if the project has no such file.
---@field color string? For a background that is a plain colour: that colour, as CSS writes it.
---@field volume number
---@field loop boolean

---@class weft.Stage What the commands so far have left on screen and playing.
---@field background weft.Asset?
---@field cast weft.Actor[]
---@field picture weft.Asset? Covers the background and the cast.
---@field music weft.Sound?
---@field ambient weft.Sound?
---@field audio weft.Sound? StoryFlow's one dialogue channel.
---@field layout string Box, page or prose.
---@field choiceStyle string
---@field dark boolean Between a fade_out and the next fade_in.

---@class weft.UpcomingAsset A picture, sound or video that a story may soon need.
---@field name string
---@field file string From the project's root; empty if the project has no such file.
---@field color string? For a background that is a plain colour: that colour, as CSS writes it.
---@field command string That uses it, such as bg or voice; image or audio if the name is a path from the project's root.

---@class weft.Line A line of a story, ready to show. Its strings are plain text, never markup.
---@field speaker string The name to show; empty for narration.
---@field text string
---@field runs weft.Run[]? The same text in stretches, if it has styles.
---@field character string? The speaker's id in weft.json, or path in StoryFlow.
---@field title string? StoryFlow's.
---@field portrait string? StoryFlow's, as a path from the project's root.
---@field blocks string[]? StoryFlow's further paragraphs.
---@field picked boolean? In the backlog: this is an option that the player picked.
---@field joined boolean? It continues the line before, and its text is what it adds.
---@field tags string[]?

---@class weft.Trophy An ending, or a picture of the gallery.
---@field name string Its key in weft.json.
---@field title string
---@field found boolean In this playthrough or an earlier one.
---@field picture weft.Asset?

---@alias weft.Wait "time"|"typing"|"advance"|"pick"|"text"|"action"|"ended"

---@class weft.HeldAction An action that a story waits for the host to finish.
---@field hold integer Its number.
---@field name string
---@field args any An object.

---@class weft.Spawned The entities that are new since a mark.
---@field entities weft.Entity[]
---@field mark integer To give with the next request.

---@alias weft.Purpose "run"|"undo"|"save"|"load"|"later"

---@class weft.Call The engine's call of a function of the host's.
---@field purpose weft.Purpose
---@field game integer Its number.
---@field verb string Empty for a save or a load.
---@field args any An object, by the names of the verb's parameters; for a load, the data that was saved.
---@field story integer The number of the story that runs the verb, or 0.
---@field entity weft.Entity That the script runs as, or 0.
---@field seconds number The length of the tick.
---@field hold integer The number of the held action that the call begins; 0 if no story waits for it.
---@field again boolean That action began before a save, which has now been loaded.
---@field later integer? For the purpose later, the number that the verb answered with.

---@class weft.Reply The engine's answer to a request, apart from its result. It is an error, or one question, or neither. After a question the host may make other requests, and must then answer with engine.return.
---@field error string? Why the request failed.
---@field code string? The kind of that failure.
---@field problems weft.Problem[]? The mistakes in content behind it.
---@field call weft.Call? A question: run this function of the host's.
---@field list string? A question: what is in this folder? The project's root is ".".
---@field read string? A question: what is in this file?.

---@class weft.Project A loaded project, which never changes. Any number of games can share one.
---@field package engine weft.Engine
local Project = Project

--- Makes a game with no story started and an empty world.
---@param options weft.GameOptions?
---@return weft.Game
function Project:newGame(options)
  return self.engine:asGame(self.engine:send("project.newGame", { project = self.id, options = options }))
end

--- Returns the game's name.
---@return string
function Project:title()
  return self.engine:send("project.title", { project = self.id })
end

--- Returns the codes of the project's languages, the one it is written in first.
---@return string[]
function Project:languages()
  return self.engine:send("project.languages", { project = self.id })
end

--- Returns the names of the scripts that a story can start at.
---@return string[]
function Project:scripts()
  return self.engine:send("project.scripts", { project = self.id })
end

--- Returns the labels of a script. A story can start at "script#label".
---@param script string
---@return string[]
function Project:labels(script)
  return self.engine:send("project.labels", { project = self.id, script = script })
end

--- Returns every command in the project's scripts, for a game that prepares or checks what they name.
---@return weft.ScriptCommand[]
function Project:commands()
  return self.engine:send("project.commands", { project = self.id })
end

--- Returns the mistakes that loading noticed. `weft check` finds more.
---@return weft.Problem[]
function Project:problems()
  return self.engine:send("project.problems", { project = self.id })
end

--- Returns the colour that weft.json gives a line's character.
---@param character string
---@return string
function Project:color(character)
  return self.engine:send("project.color", { project = self.id, character = character })
end

--- Returns the file for a name that a command such as bg, char, music, sfx or voice uses, or nothing.
---@param command string
---@param name string
---@return string
function Project:asset(command, name)
  return self.engine:send("project.asset", { project = self.id, command = command, name = name })
end

--- Returns the file that an Estella reference names, by its path or its uuid.
---@param reference string
---@return string
function Project:path(reference)
  return self.engine:send("project.path", { project = self.id, reference = reference })
end

--- Returns the keys that the project's graphs name.
---@return string[]
function Project:keys()
  return self.engine:send("project.keys", { project = self.id })
end

--- Lets go of the project. Its games go on.
function Project:free()
  self.engine:send("project.free", { project = self.id })
end

---@class weft.Game One playthrough: its variables, stories, stage, world, clock and random numbers.
---@field package engine weft.Engine
---@field world weft.World
local Game = Game

--- Starts what the project says it begins with: its scene, its startup script, or both.
function Game:begin()
  self.engine:send("game.begin", { game = self.id })
end

--- Starts another scene or story than the project's.
---@param opening weft.Opening
function Game:beginAt(opening)
  self.engine:send("game.beginAt", { game = self.id, opening = opening })
end

--- Starts a story at "path" or "path#label", or at the startup script. Nothing runs until events are pulled.
---@param target string?
---@return weft.Story
function Game:start(target)
  return self:story(self.engine:send("game.start", { game = self.id, target = target }))
end

--- Starts a story that has an owner, locals or settings of its own.
---@param target string
---@param options weft.StartOptions
---@return weft.Story
function Game:startWith(target, options)
  return self:story(self.engine:send("game.startWith", { game = self.id, target = target, options = options }))
end

--- Gives the game time: it types lines, counts waits and timers down, and ticks the world once.
---@param seconds number
function Game:update(seconds)
  self.engine:quick(1, self.id, seconds, 0)
end

--- Runs the stories until there is an event, and returns it, or nothing when all of them wait.
---@return weft.Event?
function Game:next()
  return self.engine:quick(2, self.id, 0, 0)
end

--- Ends a held action, by the number that its call or event gave, and lets its story go on.
---@param hold integer
---@param result any?
function Game:finish(hold, result)
  self.engine:send("game.finish", { game = self.id, hold = hold, result = result })
end

--- Ends a held action with an error, which stops its story.
---@param hold integer
---@param reason string
function Game:fail(hold, reason)
  self.engine:send("game.fail", { game = self.id, hold = hold, reason = reason })
end

--- Returns the stories that are running, oldest first.
---@return weft.Story[]
function Game:stories()
  local all = self.engine:send("game.stories", { game = self.id })
  for i, id in ipairs(all) do all[i] = self:story(id) end
  return all
end

--- Reports whether nothing can happen until the host acts.
---@return boolean
function Game:idle()
  return self.engine:send("game.idle", { game = self.id })
end

--- Returns what is on screen and playing, to redraw from after a load or a rollback.
---@return weft.Stage
function Game:stage()
  return self.engine:send("game.stage", { game = self.id })
end

--- Returns the media that the startup script begins with, nearest first. A running story has its own.
---@return weft.UpcomingAsset[]
function Game:upcoming()
  return self.engine:send("game.upcoming", { game = self.id })
end

--- Returns the lines shown last, oldest first.
---@return weft.Line[]
function Game:backlog()
  return self.engine:send("game.backlog", { game = self.id })
end

--- Returns how lines are to be shown: "box", "page" or "prose".
---@return string
function Game:layout()
  return self.engine:send("game.layout", { game = self.id })
end

--- Returns the end of the backlog: the lines and picks since the page was last cleared.
---@return weft.Line[]
function Game:page()
  return self.engine:send("game.page", { game = self.id })
end

--- Returns the endings that weft.json lists.
---@return weft.Trophy[]
function Game:endings()
  return self.engine:send("game.endings", { game = self.id })
end

--- Returns the pictures that weft.json lists.
---@return weft.Trophy[]
function Game:gallery()
  return self.engine:send("game.gallery", { game = self.id })
end

--- Returns the lines of weft.json's credits. One that starts with "# " is a heading.
---@return string[]
function Game:credits()
  return self.engine:send("game.credits", { game = self.id })
end

--- Returns all the seconds that the game has been given, those before a save included.
---@return number
function Game:playTime()
  return self.engine:send("game.playTime", { game = self.id })
end

--- Returns a global, or null if it was never set.
---@param name string
---@return any
function Game:get(name)
  return self.engine:send("game.get", { game = self.id, name = name })
end

--- Writes a global.
---@param name string
---@param value any
function Game:set(name, value)
  self.engine:send("game.set", { game = self.id, name = name, value = value })
end

--- Returns the globals that are set, as an object.
---@return any
function Game:globals()
  return self.engine:send("game.globals", { game = self.id })
end

--- Returns the value of one of dialogue's expressions. It changes nothing.
---@param expression string
---@return any
function Game:evaluate(expression)
  return self.engine:send("game.evaluate", { game = self.id, expression = expression })
end

--- Returns how often "script#label", or a script, has been entered.
---@param target string
---@return integer
function Game:visits(target)
  return self.engine:send("game.visits", { game = self.id, target = target })
end

--- Runs a callable graph to its end, as an entity unless that is 0. Its inputs and outputs are objects.
---@param graph string
---@param entity weft.Entity
---@param inputs any
---@return any
function Game:callGraph(graph, entity, inputs)
  return self.engine:send("game.callGraph", { game = self.id, graph = graph, entity = entity, inputs = inputs })
end

--- Returns a variable of a StoryFlow character or data asset.
---@param path string
---@param name string
---@return any
function Game:character(path, name)
  return self.engine:send("game.character", { game = self.id, path = path, name = name })
end

--- Writes one.
---@param path string
---@param name string
---@param value any
function Game:setCharacter(path, name, value)
  self.engine:send("game.setCharacter", { game = self.id, path = path, name = name, value = value })
end

--- Gives a part of the shared state its first values again.
---@param part weft.Part
function Game:reset(part)
  self.engine:send("game.reset", { game = self.id, part = part })
end

--- Decides the next random draws of stories, for a test or a replay.
---@param values number[]
function Game:roll(values)
  self.engine:send("game.roll", { game = self.id, values = values })
end

--- Returns the code of the game's language.
---@return string
function Game:language()
  return self.engine:send("game.language", { game = self.id })
end

--- Switches language. Each waiting line and menu is reported again, and nothing runs.
---@param code string
function Game:setLanguage(code)
  self.engine:send("game.setLanguage", { game = self.id, code = code })
end

--- Returns the text of a StoryFlow string key in the game's language.
---@param key string
---@return string
function Game:localize(key)
  return self.engine:send("game.localize", { game = self.id, key = key })
end

--- Returns the title, or what a scene's Text component shows, in the game's language.
---@param text string
---@return string
function Game:caption(text)
  return self.engine:send("game.caption", { game = self.id, text = text })
end

--- Sets how many characters are typed in a second. 0 shows each line whole.
---@param speed number
function Game:setTextSpeed(speed)
  self.engine:send("game.setTextSpeed", { game = self.id, speed = speed })
end

--- Makes each line advance by itself so long after it is typed. 0 turns that off.
---@param seconds number
function Game:setAuto(seconds)
  self.engine:send("game.setAuto", { game = self.id, seconds = seconds })
end

--- Returns that delay.
---@return number
function Game:auto()
  return self.engine:send("game.auto", { game = self.id })
end

--- Says which lines pass without the player.
---@param mode weft.SkipMode
function Game:setSkip(mode)
  self.engine:send("game.setSkip", { game = self.id, mode = mode })
end

--- Returns the skip mode, which turns itself off at a menu.
---@return weft.SkipMode
function Game:skipping()
  return self.engine:send("game.skipping", { game = self.id })
end

--- Changes the option of that name.
---@param headless boolean
function Game:setHeadless(headless)
  self.engine:send("game.setHeadless", { game = self.id, headless = headless })
end

--- Returns the whole game as JSON text, which loads in every host and into later versions of the project.
---@return string
function Game:save()
  return self.engine:send("game.save", { game = self.id })
end

--- Replaces the game with a save, and reports each waiting line and menu again. If it fails, the game is as it was. Each held action is cancelled, and those of the save begin again under new numbers.
---@param save string
function Game:load(save)
  self.engine:send("game.load", { game = self.id, save = save })
end

--- Goes on in an edited project. If it fails, the game is as it was.
---@param project weft.Project
function Game:reload(project)
  self.engine:send("game.reload", { game = self.id, project = self.engine:own(project) })
end

--- Takes the variables and used options from a StoryFlow plugin's save.
---@param save string
function Game:importStoryFlowSave(save)
  self.engine:send("game.importStoryFlowSave", { game = self.id, save = save })
end

--- Returns the host's own data, which saves and snapshots keep.
---@return any
function Game:hostData()
  return self.engine:send("game.hostData", { game = self.id })
end

--- Replaces that data.
---@param data any
function Game:setHostData(data)
  self.engine:send("game.setHostData", { game = self.id, data = data })
end

--- Returns what belongs to the player and is in no save, such as which lines have been shown.
---@return string
function Game:readMarks()
  return self.engine:send("game.readMarks", { game = self.id })
end

--- Merges such marks into the game's.
---@param marks string
function Game:setReadMarks(marks)
  self.engine:send("game.setReadMarks", { game = self.id, marks = marks })
end

--- Makes a quick copy of the game, for any game of the same project.
---@return weft.Snapshot
function Game:snapshot()
  return self.engine:asSnapshot(self.engine:send("game.snapshot", { game = self.id }))
end

--- Puts the game back as it was. It reports no events.
---@param snapshot weft.Snapshot
function Game:restore(snapshot)
  self.engine:send("game.restore", { game = self.id, snapshot = self.engine:own(snapshot) })
end

--- Lets go of the game.
function Game:free()
  self.engine:send("game.free", { game = self.id })
end

---@class weft.Story One running story.
---@field package engine weft.Engine
local Story = Story

--- The player's click: it finishes a line that is being typed, and leaves one that is whole.
function Story:advance()
  self.engine:quick(3, self.game, self.id, 0)
end

--- Picks an option, counting from 1.
---@param index integer
function Story:pick(index)
  self.engine:quick(4, self.game, self.id, index - 1)
end

--- Answers an input. Empty text takes its default.
---@param text string
function Story:answer(text)
  self.engine:send("story.answer", { game = self.game, story = self.id, text = text })
end

--- Gives a StoryFlow input option a value.
---@param index integer
---@param value any
function Story:setOption(index, value)
  self.engine:send("story.setOption", { game = self.game, story = self.id, index = index - 1, value = value })
end

--- Says that the line's voice clip has finished.
function Story:clipEnded()
  self.engine:send("story.clipEnded", { game = self.game, story = self.id })
end

--- Moves the story's clock to when its next timer runs out, and reports whether one is running.
---@return boolean
function Story:runOutTimer()
  return self.engine:send("story.runOutTimer", { game = self.game, story = self.id })
end

--- Returns what the story waits for, once its events have been pulled.
---@return weft.Wait
function Story:waiting()
  return self.engine:quick(5, self.game, self.id, 0)
end

--- Returns the line on show, if there is one.
---@return weft.Line?
function Story:line()
  return self.engine:send("story.line", { game = self.game, story = self.id })
end

--- Returns the lines that the one on show is joined to, oldest first.
---@return weft.Line[]
function Story:earlier()
  return self.engine:send("story.earlier", { game = self.game, story = self.id })
end

--- Returns the part of the line's text that has been typed so far.
---@return string
function Story:typed()
  return self.engine:quick(6, self.game, self.id, 0)
end

--- Returns the options on offer.
---@return weft.Option[]
function Story:options()
  return self.engine:send("story.options", { game = self.game, story = self.id })
end

--- Returns the input that the story waits at, if it does.
---@return weft.Input?
function Story:input()
  return self.engine:send("story.input", { game = self.game, story = self.id })
end

--- Returns the seconds until the story's next timer runs out, if one is running.
---@return number?
function Story:timeLeft()
  return self.engine:quick(7, self.game, self.id, 0)
end

--- Returns the held action that the story waits for, if it does.
---@return weft.HeldAction?
function Story:action()
  return self.engine:send("story.action", { game = self.game, story = self.id })
end

--- Returns what the story may show or play within its next 40 lines and options, nearest first, for a game that loads media ahead.
---@return weft.UpcomingAsset[]
function Story:upcoming()
  return self.engine:send("story.upcoming", { game = self.game, story = self.id })
end

--- Returns the entity that the story belongs to, or 0.
---@return weft.Entity
function Story:owner()
  return self.engine:send("story.owner", { game = self.game, story = self.id })
end

--- Returns the story's own settings.
---@return weft.OwnSettings
function Story:settings()
  return self.engine:send("story.settings", { game = self.game, story = self.id })
end

--- Replaces them.
---@param settings weft.OwnSettings
function Story:setSettings(settings)
  self.engine:send("story.setSettings", { game = self.game, story = self.id, settings = settings })
end

--- Returns the name of the script that is running, or that ran last.
---@return string
function Story:script()
  return self.engine:send("story.script", { game = self.game, story = self.id })
end

--- Reports whether an error ended the story.
---@return boolean
function Story:failed()
  return self.engine:send("story.failed", { game = self.game, story = self.id })
end

--- Reports whether there is a line, menu or input to roll back to.
---@return boolean
function Story:canGoBack()
  return self.engine:send("story.canGoBack", { game = self.game, story = self.id })
end

--- Rolls back to the line, menu or input before this one, which is reported again.
function Story:back()
  self.engine:send("story.back", { game = self.game, story = self.id })
end

--- Rolls back to the menu before this one.
function Story:backToMenu()
  self.engine:send("story.backToMenu", { game = self.game, story = self.id })
end

--- Ends the story at once.
function Story:stop()
  self.engine:send("story.stop", { game = self.game, story = self.id })
end

--- Stops the story's clock and its events.
function Story:pause()
  self.engine:send("story.pause", { game = self.game, story = self.id })
end

--- Undoes a pause.
function Story:resume()
  self.engine:send("story.resume", { game = self.game, story = self.id })
end

--- Reports whether the story is paused.
---@return boolean
function Story:paused()
  return self.engine:send("story.paused", { game = self.game, story = self.id })
end

--- Returns the running script's local of that name, else the global.
---@param name string
---@return any
function Story:get(name)
  return self.engine:send("story.get", { game = self.game, story = self.id, name = name })
end

--- Writes the running script's local of that name, else the global.
---@param name string
---@param value any
function Story:set(name, value)
  self.engine:send("story.set", { game = self.game, story = self.id, name = name, value = value })
end

--- Returns the running script's locals, as an object.
---@return any
function Story:locals()
  return self.engine:send("story.locals", { game = self.game, story = self.id })
end

--- Gives them their first values again.
function Story:resetLocals()
  self.engine:send("story.resetLocals", { game = self.game, story = self.id })
end

---@class weft.World A game's entities, with their graphs, state machines and trees.
---@field package engine weft.Engine
local World = World

--- Runs the world once without moving the stories' clocks.
---@param seconds number
function World:tick(seconds)
  self.engine:quick(8, self.game, seconds, 0)
end

--- Returns how many ticks have run.
---@return integer
function World:ticks()
  return self.engine:send("world.ticks", { game = self.game })
end

--- Returns the path of the scene that was loaded last.
---@return string
function World:scene()
  return self.engine:send("world.scene", { game = self.game })
end

--- Replaces the entities with those of a scene.
---@param scene string
function World:loadScene(scene)
  self.engine:send("world.loadScene", { game = self.game, scene = scene })
end

--- Makes an entity from an object of components by type.
---@param name string
---@param components any
---@return weft.Entity
function World:spawn(name, components)
  return self.engine:send("world.spawn", { game = self.game, name = name, components = components })
end

--- Makes the entities of a prefab, and returns its root.
---@param prefab string
---@return weft.Entity
function World:spawnPrefab(prefab)
  return self.engine:send("world.spawnPrefab", { game = self.game, prefab = prefab })
end

--- Removes an entity and its descendants.
---@param entity weft.Entity
function World:despawn(entity)
  self.engine:send("world.despawn", { game = self.game, entity = entity })
end

--- Reports whether an entity is there.
---@param entity weft.Entity
---@return boolean
function World:alive(entity)
  return self.engine:send("world.alive", { game = self.game, entity = entity })
end

--- Returns the living entity that last got a name, or 0.
---@param name string
---@return weft.Entity
function World:find(name)
  return self.engine:send("world.find", { game = self.game, name = name })
end

--- Returns the living entities, in spawn order.
---@return weft.Entity[]
function World:entities()
  return self.engine:send("world.entities", { game = self.game })
end

--- Returns the living entities that have a component and were spawned after a mark. The mark 0 gives them all: begin with it again after a load or a restore.
---@param component string
---@param mark integer
---@return weft.Spawned
function World:spawnedWith(component, mark)
  return self.engine:send("world.spawnedWith", { game = self.game, component = component, mark = mark })
end

--- Returns an entity's name.
---@param entity weft.Entity
---@return string
function World:name(entity)
  return self.engine:send("world.name", { game = self.game, entity = entity })
end

--- Returns an entity's parent, or 0.
---@param entity weft.Entity
---@return weft.Entity
function World:parent(entity)
  return self.engine:send("world.parent", { game = self.game, entity = entity })
end

--- Puts an entity under another, or under none if that is 0.
---@param entity weft.Entity
---@param parent weft.Entity
function World:setParent(entity, parent)
  self.engine:send("world.setParent", { game = self.game, entity = entity, parent = parent })
end

--- Returns all of an entity's components, as an object by type.
---@param entity weft.Entity
---@return any
function World:components(entity)
  return self.engine:send("world.components", { game = self.game, entity = entity })
end

--- Gives an entity a component, in place of any of that type.
---@param entity weft.Entity
---@param component string
---@param data any
function World:addComponent(entity, component, data)
  self.engine:send("world.addComponent", { game = self.game, entity = entity, component = component, data = data })
end

--- Takes a component from an entity.
---@param entity weft.Entity
---@param component string
function World:removeComponent(entity, component)
  self.engine:send("world.removeComponent", { game = self.game, entity = entity, component = component })
end

--- Returns a field such as "Transform.position.x", or a whole component.
---@param entity weft.Entity
---@param path string
---@return any
function World:get(entity, path)
  return self.engine:send("world.get", { game = self.game, entity = entity, path = path })
end

--- Writes a field.
---@param entity weft.Entity
---@param path string
---@param value any
function World:set(entity, path, value)
  self.engine:send("world.set", { game = self.game, entity = entity, path = path, value = value })
end

--- Returns one field of each of some entities, in one request.
---@param entities weft.Entity[]
---@param path string
---@return any[]
function World:getAll(entities, path)
  return self.engine:send("world.getAll", { game = self.game, entities = entities, path = path })
end

--- Writes one field of each of some entities, in one request. It stops at the first that fails.
---@param entities weft.Entity[]
---@param path string
---@param values any[]
function World:setAll(entities, path, values)
  self.engine:send("world.setAll", { game = self.game, entities = entities, path = path, values = values })
end

--- Returns the variables of an entity's graph, as an object.
---@param entity weft.Entity
---@return any
function World:variables(entity)
  return self.engine:send("world.variables", { game = self.game, entity = entity })
end

--- Writes one of them.
---@param entity weft.Entity
---@param name string
---@param value any
function World:setVariable(entity, name, value)
  self.engine:send("world.setVariable", { game = self.game, entity = entity, name = name, value = value })
end

--- Returns a value on the blackboard that an entity's graph, state machine and tree share.
---@param entity weft.Entity
---@param key string
---@return any
function World:blackboard(entity, key)
  return self.engine:send("world.blackboard", { game = self.game, entity = entity, key = key })
end

--- Writes one.
---@param entity weft.Entity
---@param key string
---@param value any
function World:setBlackboard(entity, key, value)
  self.engine:send("world.setBlackboard", { game = self.game, entity = entity, key = key, value = value })
end

--- Makes a trigger pending for an entity's state machine.
---@param entity weft.Entity
---@param trigger string
function World:fire(entity, trigger)
  self.engine:send("world.fire", { game = self.game, entity = entity, trigger = trigger })
end

--- Delivers an event to an entity at once. Other is a contact's partner.
---@param entity weft.Entity
---@param name string
---@param other weft.Entity?
function World:emit(entity, name, other)
  self.engine:send("world.emit", { game = self.game, entity = entity, name = name, other = other })
end

--- Delivers a pointer event such as "click", which the entity's ancestors hear too.
---@param entity weft.Entity
---@param name string
function World:emitUp(entity, name)
  self.engine:send("world.emitUp", { game = self.game, entity = entity, name = name })
end

--- Says that a key is down or up. Keys go by the web's KeyboardEvent.code, such as "KeyA" or "ArrowLeft".
---@param key string
---@param down boolean
function World:setKey(key, down)
  self.engine:send("world.setKey", { game = self.game, key = key, down = down })
end

--- Lets go of every key.
function World:releaseKeys()
  self.engine:send("world.releaseKeys", { game = self.game })
end

--- Says where the pointer is on the screen.
---@param x number
---@param y number
function World:setPointer(x, y)
  self.engine:quick(9, self.game, x, y)
end

---@class weft.Snapshot A quick copy of a game.
---@field package engine weft.Engine
local Snapshot = Snapshot

--- Lets go of the snapshot.
function Snapshot:free()
  self.engine:send("snapshot.free", { snapshot = self.id })
end
-- END GENERATED requests

--- Returns the story with the number that an event gives.
---@param id integer
---@return weft.Story
function Game:story(id) return setmetatable({ engine = self.engine, game = self.id, id = id }, Story) end

--- Iterates over events until all stories wait. Answering inside the loop keeps it going.
---@return fun(game: weft.Game): weft.Event?, weft.Game
function Game:events() return self.next, self end

local update, pull, free = Game.update, Game.next, Game.free

function Game:update(seconds)
  update(self, seconds)
  local held = self.held
  for i = 1, #held do
    if not held[i].over then resume(self, held[i], seconds) end
  end
  for i = #held, 1, -1 do
    if held[i].over then table.remove(held, i) end
  end
end

function Game:next()
  local event = pull(self)
  if not event then return nil end
  event.index = event.index and event.index + 1
  for _, action in ipairs(self.held) do
    if action.hold == event.hold and event.kind == "hurry" then action.call.hurried = true end
    if action.hold == event.hold and event.kind == "cancel" then action.over = true end
  end
  return event
end

function Game:free()
  free(self)
  self.engine.games[self.id] = nil
end

return weft
