-- The probe of ../README.md, on LÖVE.

local WIDTH, HEIGHT = 320, 180
local PIXELS_PER_NOTCH = 100
local panel = { x = 10, y = 10, width = 100, height = 30 }
local state = {
  frames = 0, time = 0, delta = 0, x = 0, jumps = 0, pointer = { x = 0, y = 0, buttons = 0 }, wheel = { x = 0, y = 0 },
  fingers = {}, stick = 0, roll = 0, cells = {}, odd = { nan = 0 / 0, infinite = -math.huge, negativeZero = -1 / math.huge }, trap = 0,
}

local scale = math.min(love.graphics.getWidth() / WIDTH, love.graphics.getHeight() / HEIGHT)
local left, top = (love.graphics.getWidth() - WIDTH * scale) / 2, (love.graphics.getHeight() - HEIGHT * scale) / 2
local stage, screen = love.graphics.newCanvas(), love.graphics.newCanvas()
local jump, font = love.audio.newSource("assets/jump.wav", "static"), love.graphics.newFont(14)
local ticks, hasJumped = 0, false

love.filesystem.newFileData("assets/here.txt")
love.filesystem.newFileData("assets/gone.txt")

local function designed(x, y)
  return { x = (x - left) / scale, y = (y - top) / scale }
end

function love.keypressed(key)
  hasJumped = hasJumped or key == "space"
end

function love.wheelmoved(x, y)
  state.wheel = { x = state.wheel.x + x * PIXELS_PER_NOTCH, y = state.wheel.y - y * PIXELS_PER_NOTCH }
end

local function follow()
  local pad = love.joystick.getJoysticks()[1]
  state.stick = pad and pad:getGamepadAxis("leftx") or 0
  if love.keyboard.isDown("right") or pad and pad:isGamepadDown("dpright") then
    state.x = state.x + 1
  end
  state.pointer, state.fingers = designed(love.mouse.getPosition()), {}
  state.pointer.buttons = (love.mouse.isDown(1) and 1 or 0) + (love.mouse.isDown(2) and 2 or 0) + (love.mouse.isDown(3) and 4 or 0)
  for index, id in ipairs(love.touch.getTouches()) do
    state.fingers[index] = designed(love.touch.getPosition(id))
  end
end

function love.update(delta)
  ticks = ticks + 1
  if ticks == state.trap then
    error("trapped")
  end
  state.frames, state.time, state.delta, state.roll = state.frames + 1, love.timer.getTime() * 1000, delta * 1000, love.math.random()
  follow()
  if hasJumped then
    hasJumped, state.jumps = false, state.jumps + 1
    jump:stop()
    jump:setVolume(0.5)
    jump:setPosition(state.x, 0, 0)
    jump:play()
  end
  if state.frames % 10 == 0 then
    framestep.emit("lap", { count = state.frames / 10 })
    print("tick " .. state.frames)
  end
end

function love.draw()
  local graphics = love.graphics
  graphics.push("all")
  graphics.translate(left, top)
  graphics.scale(scale)
  graphics.setCanvas(stage)
  graphics.clear(16 / 255, 16 / 255, 24 / 255)
  graphics.setColor(0, 1, 0)
  graphics.rectangle("fill", 145 + 1.6 * state.x, 59, 30, 30)
  graphics.setCanvas(screen)
  graphics.clear()
  graphics.setColor(1, 0, 0)
  graphics.rectangle("fill", panel.x, panel.y, panel.width, panel.height)
  graphics.setColor(1, 1, 1)
  graphics.print("x " .. state.x, font, 14, 16)
  graphics.pop()
  graphics.draw(stage)
  graphics.draw(screen)
end

local verbs = {}

function verbs.setX(x)
  state.x = x
end

function verbs.sum(a, b)
  return a + b
end

function verbs.fill(count)
  state.cells = {}
  for index = 1, count do
    state.cells[index] = { index = index - 1 }
  end
end

function verbs.refuse()
  error("not today")
end

function verbs.failAt(tick)
  state.trap = tick
end

framestep.expose({
  state = state,
  size = { WIDTH, HEIGHT },
  layers = { stage = stage, screen = screen },
  regions = { panel = panel },
  diagnostics = {
    { "x", function() return state.x end },
    { "side", function() return state.x < 10 and "left" or "right" end },
  },
  verbs = verbs,
  scenarios = {
    far = function() state.x = 50 end,
    late = function()
      while state.frames < 5 do
        coroutine.yield()
      end
    end,
  },
  checks = {
    isAt = function(x) return state.x == x, "it is at " .. state.x end,
    isLeft = function() return state.x < 10, "it is at " .. state.x end,
  },
  save = function() return tostring(state.x) end,
  load = function(saved) state.x = assert(tonumber(saved), "not a save") end,
})
