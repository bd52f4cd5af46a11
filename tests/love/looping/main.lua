-- A game with a love.run of its own that never returns. Its argument says which.

updates, frames, keys = 0, 0, ""

function love.load()
  love.graphics.present() -- a loading screen
end

function love.keypressed(key)
  keys = keys .. assert(key ~= "e" and key, "not that key")
end

local function handleEvents()
  love.event.pump()
  for name, key in love.event.poll() do
    love.handlers[name](key)
  end
end

local function draw()
  frames = frames + 1
  love.graphics.clear(frames / 255, 0, 0)
  love.graphics.present()
end

local loops = {}

-- Two fixed steps for each frame, each with its own look at the events, and a wait on the clock.
function loops.fixed()
  local ahead, last = 0, 0
  while true do
    ahead = ahead + love.timer.step()
    while ahead >= 1 / 120 do
      ahead, updates = ahead - 1 / 120, updates + 1
      handleEvents()
    end
    while love.timer.getTime() - last < 1 / 60 do
      love.timer.sleep(0.001)
    end
    last = love.timer.getTime()
    draw()
  end
end

-- Draws only after a key.
function loops.lazy()
  local drawn
  while true do
    handleEvents()
    if drawn ~= keys then
      drawn = keys
      draw()
    end
  end
end

function love.run()
  love.load()
  love.event.pump()
  loops[arg[2]]()
end
