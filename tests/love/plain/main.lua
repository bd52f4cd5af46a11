-- A game that knows nothing of framestep. The tests add what they need with eval.

local counter = require("counter")
local lives = 3
score = 0

function love.update()
  score = score + 1
  counter.count()
  if love.keyboard.isDown("e") then
    local nothing
    lives = nothing.left
  end
end

function love.keypressed(key)
  if key == "escape" then
    love.event.quit()
  elseif key == "d" then
    function love.draw()
      love.graphics.draw(missingImage, 0, 0)
    end
  end
end
