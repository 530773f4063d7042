-- Usage: luajit test.lua LIBRARY FOLDER, where FOLDER is examples/ferry.
local weft = require("weft")

local function start(script, declare)
  local engine = weft.open(arg[1])
  if declare then declare(engine) end
  local game = engine:load({ ["script.txt"] = script }):newGame()
  return game, game:start(), engine
end

local function hears(game, want)
  local got = ""
  for event in game:events() do
    got = got .. (event.kind == "error" and event.problem.code or event.text or "")
  end
  if got ~= want then error("heard: " .. got, 2) end
end

local function refuses(code, use, ...)
  local ok, refusal = pcall(use, ...)
  if ok or refusal.code ~= code then error("got: " .. tostring(refusal), 2) end
end

do -- Verbs, values and options, which count from 1.
  local game, story = start("{half(2.5)}\n* A\n* B\n    [give ore]\n    {ore}", function(engine)
    engine:query("half", { "n:number" }, "number", function(args) return args.n / 2 end)
    engine:action("give", { "item:string" }, function(args, call) call.game:set(args.item, '"été"\1') end)
  end)
  hears(game, "1.25")
  refuses("not_offered", story.pick, story, 3)
  story:pick(2)
  assert(game:next().index == 2)
  hears(game, '"été"\1')
  game:set("x", { list = { 1, weft.null, { false } }, empty = {} })
  local x = game:get("x")
  assert(x.list[2] == weft.null and x.list[3][1] == false and #x.empty == 0 and game:get("unset") == nil)
  local ann = game.world:spawn("Ann", { Transform = {} })
  game.world:set(ann, "Transform.position.x", -0.1)
  assert(game.world:getAll({ ann }, "Transform.position.x")[1] == -0.1)
end

do -- A verb saves later, and one with no function is an event.
  local save
  local game = start("[checkpoint]\nSaved.", function(engine)
    engine:action("checkpoint", {}, function(_, call) call.later(function() save = call.game:save() end) end)
  end)
  hears(game, "Saved.")
  game:load(save)
  hears(game, "Saved.")
  game = start("[wave 2]\nHi.", function(engine) engine:action("wave", { "times:number" }) end)
  local times
  for event in game:events() do times = times or event.name == "wave" and event.args.times end
  assert(times == 2)
end

do -- Whatever a verb raises or returns, only its story stops.
  local cycle = {}
  cycle[1] = cycle
  for _, run in ipairs({ function() error({}) end, function() return cycle end, function() return "\255" end, function() return print end }) do
    local game = start("{odd()}\n# on\nOn.", function(engine) engine:query("odd", {}, "any", run) end)
    hears(game, "verb_failed")
    game:start("script#on")
    hears(game, "On.")
  end
end

do -- A held action is a coroutine, which a load begins again.
  local begun = 0
  local game, story = start("[walk 1]\nThere.\n[walk 0]\nStill.\n[walk -1]", function(engine)
    engine:heldAction("walk", { "seconds:number" }, function(args)
      begun = begun + 1
      assert(args.seconds >= 0)
      local left = args.seconds
      while left > 0 do left = left - coroutine.yield() end
    end)
  end)
  hears(game, "")
  game:update(0.75)
  game:load(game:save())
  hears(game, "")
  game:update(0.5)
  hears(game, "")
  game:update(0.5)
  hears(game, "There.")
  assert(begun == 2)
  story:advance()
  hears(game, "Still.")
  story:advance()
  hears(game, "verb_failed")
end

do -- Rollback, the host's data, reloading and stale handles.
  local ore = 0
  local game, story, engine = start("One.\n[dig]\nTwo.", function(engine)
    engine:action("dig", {}, function() ore = ore + 1 end, { undo = function() ore = ore - 1 end })
    engine:setSaver({ save = function() return ore end, load = function(_, data) ore = data end })
  end)
  hears(game, "One.")
  story:advance()
  hears(game, "Two.")
  local save = game:save()
  story:back()
  assert(ore == 0)
  game:load(save)
  game:reload(engine:load({ ["script.txt"] = "Zero.\nOne.\n[dig]\nTwo." }))
  hears(game, "Two.")
  assert(ore == 1 and #engine:load(arg[2]):scripts() > 0)
  game:free()
  refuses("stale_handle", story.advance, story)
  engine:close()
  refuses("stale_handle", engine.load, engine, {})
end

collectgarbage()
print("ok")
