-- A small game on Weft. Put weft.lua and the C library in this folder, and run: love .
-- Space goes on, a number picks, Backspace goes back, S saves and L loads.
local weft = require("weft")

local places = { yard = 330, shed = 110, shore = 700, tower = 520 }
local scene = { x = places.yard, ship = 780, lit = false } -- the game's own state, which goes into each save

local game ---@type weft.Game
local story ---@type weft.Story?
local speaker, options = "", {} ---@type string, weft.Option[]

---@param args { place: string }
---@param call weft.VerbCall
local function walk(args, call)
  local goal = places[args.place]
  while scene.x ~= goal and not call.hurried do
    local step = 260 * coroutine.yield()
    scene.x = math.max(scene.x - step, math.min(scene.x + step, goal))
  end
  scene.x = goal
end

function love.load()
  local library = ({ Windows = "libweft.dll", OSX = "libweft.dylib" })[jit.os] or "libweft.so"
  local engine = weft.open(love.filesystem.getSource() .. "/" .. library)
  engine:query("distance", {}, "number", function() return math.floor((scene.ship - 560) / 20) end)
  engine:heldAction("walk", { "place:string" }, walk, { reversible = true })
  engine:action("light", {}, function() scene.lit = true end, { undo = function() scene.lit = false end })
  engine:setSaver({ save = function() return scene end, load = function(_, saved) scene = saved end })
  game = engine:load(weft.loveFolder("story")):newGame({ textSpeed = 50 })
  game:begin()
  love.graphics.setNewFont(18)
end

---@param seconds number
function love.update(seconds)
  scene.ship = math.max(640, math.min(900, scene.ship + (scene.lit and 14 or -3) * seconds))
  game:update(seconds)
  for event in game:events() do
    if event.kind == "line" then
      story, speaker, options = game:story(event.story), event.speaker, {}
    elseif event.kind == "choices" then
      options = event.options
    elseif event.kind == "chose" then
      options = {}
    elseif event.kind == "story_end" then
      story = nil
    elseif event.kind == "error" then
      error(event.problem.message)
    end
  end
end

---@param key string
function love.keypressed(key)
  local option = options[tonumber(key)]
  if key == "s" then
    love.filesystem.write("save.json", game:save())
  elseif key == "l" and love.filesystem.getInfo("save.json") then
    game:load((love.filesystem.read("save.json")))
  elseif story and key == "backspace" and story:canGoBack() then
    story:back()
  elseif story and option and option.enabled and story:waiting() == "pick" then
    story:pick(tonumber(key))
  elseif story and key == "space" then
    story:advance()
  end
end

local function drawScene()
  local g = love.graphics
  g.clear(0.07, 0.09, 0.17)
  g.setColor(0.1, 0.2, 0.35)
  g.rectangle("fill", 0, 230, 800, 90)
  g.setColor(1, 0.85, 0.5)
  g.polygon("fill", scene.ship - 16, 224, scene.ship + 16, 224, scene.ship + 10, 232, scene.ship - 10, 232)
  g.setColor(0.17, 0.22, 0.18)
  g.rectangle("fill", 0, 280, 730, 40)
  g.setColor(0.4, 0.28, 0.2)
  g.rectangle("fill", 50, 230, 90, 50)
  g.setColor(0.8, 0.8, 0.78)
  g.polygon("fill", 495, 280, 545, 280, 535, 90, 505, 90)
  g.setColor(1, 0.9, 0.5, scene.lit and 1 or 0.15)
  g.circle("fill", 520, 76, 14)
  g.setColor(1, 0.9, 0.5, scene.lit and 0.25 or 0)
  g.polygon("fill", 520, 76, 800, 20, 800, 170)
  g.setColor(0.9, 0.35, 0.3)
  g.rectangle("fill", scene.x - 7, 258, 14, 30, 4)
  g.circle("fill", scene.x, 250, 7)
end

function love.draw()
  local g = love.graphics
  drawScene()
  g.setColor(1, 0.85, 0.5)
  g.print(story and story:line() and speaker or "", 30, 334)
  g.setColor(1, 1, 1)
  g.printf(story and story:typed() or "The end.", 30, 360, 740)
  for i, option in ipairs(options) do
    g.setColor(0.6, 0.85, 1, option.enabled and 1 or 0.35)
    g.print(i .. ". " .. option.text, 50, 374 + 26 * i)
  end
end
