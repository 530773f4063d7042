---@param t table
function love.conf(t)
  t.window.title, t.window.width, t.window.height = "The Lighthouse", 800, 500
  t.modules.audio, t.modules.sound = false, false
end
