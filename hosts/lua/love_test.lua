-- scripts/test-hosts adds this to the end of the LÖVE game's main.lua. It plays by keys, and writes a picture of the second menu.
do
  local keys = { "1", "s", "2", "l", "shot", "1" }
  local update, frames = love.update, 0

  function love.errorhandler(message)
    print(debug.traceback(tostring(message)))
    os.exit(1)
  end

  function love.update()
    frames = frames + 1
    assert(frames < 2000, "the game does not end")
    update(0.25)
    if not story then
      assert(#keys == 0 and scene.lit and scene.x == places.tower, "the story ended too early")
      love.event.quit(0)
    elseif #options == 0 then
      love.keypressed("space")
    elseif keys[1] == "shot" then
      table.remove(keys, 1)
      love.graphics.captureScreenshot("menu.png")
    else
      love.keypressed(table.remove(keys, 1))
    end
  end
end
