-- The herd of ../README.md, on LÖVE.

local state = { frame = 0, x = 0, sheep = {} }

for index = 0, tonumber(os.getenv("HERD")) - 1 do
  state.sheep[index + 1] = { x = index * 37 % 640, y = index * 53 % 360, vx = 0.3 + index % 7 / 3, vy = 0.3 + index % 5 / 3 }
end

local function move(emit)
  state.frame = state.frame + 1
  if love.keyboard.isDown("right") then
    state.x = state.x + 1
  end
  for index, one in ipairs(state.sheep) do
    one.x, one.y = one.x + one.vx, one.y + one.vy
    if one.x < 0 or one.x > 640 then
      one.vx = -one.vx
    end
    if one.y < 0 or one.y > 360 then
      one.vy = -one.vy
    end
    if state.frame % 10 == 0 and index % 200 == 0 then
      emit("bleat", { index = index })
    end
  end
end

local function paint(graphics)
  graphics.clear(0.125, 0.25, 0.125)
  for index, one in ipairs(state.sheep) do
    graphics.rectangle("fill", one.x, one.y, 4, 3)
    if index % 20 == 0 then
      graphics.print("no. " .. index, 20 + index % 560, 20 + index % 320)
    end
  end
end

local function encode()
  local parts = {}
  for index, one in ipairs(state.sheep) do
    parts[index] = string.format('{"x":%.17g,"y":%.17g,"vx":%.17g,"vy":%.17g}', one.x, one.y, one.vx, one.vy)
  end
  return table.concat(parts, ",")
end

local function timeAlone(span)
  local function mean(work)
    work()
    local began, count = love.timer.getTime(), 0
    while (love.timer.getTime() - began) * 1000 < span do
      work()
      count = count + 1
    end
    return (love.timer.getTime() - began) * 1000 / count
  end
  local function nothing() end
  local canvas, muted = love.graphics.newCanvas(), { clear = nothing, rectangle = nothing, print = nothing }
  local tick = mean(function()
    move(nothing)
    paint(muted)
  end)
  local frame = mean(function()
    canvas:renderTo(love.draw)
    canvas:newImageData():release()
  end)
  print("costs", tick, mean(encode), 0, frame, #encode())
end

function love.update()
  move(framestep.emit)
end

function love.draw()
  paint(love.graphics)
end

if os.getenv("HERD_ALONE") then
  timeAlone(tonumber(os.getenv("HERD_ALONE")))
  os.exit(0)
end

framestep.expose({
  state = state,
  verbs = { ping = function() return 1 end },
  regions = { field = { x = 0, y = 0, width = 640, height = 360 } },
  diagnostics = { { "x", function() return state.x end } },
  scenarios = { pen = function() state.x = 0 end },
  checks = { counted = function() return #state.sheep > 0 end },
  settled = function() return true end,
})
