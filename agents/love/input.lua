-- Delivers a player's input, as events and to the functions that poll.

local events, gamepad, keys, window = import("events"), import("gamepad"), import("keys"), import("window")
local clock = import("clock")

local BUTTONS = { MouseLeft = 1, MouseRight = 2, MouseMiddle = 3, MouseBack = 4, MouseForward = 5 }
local PIXELS_PER_NOTCH, DOUBLE_CLICK_SECONDS = 100, 0.5

local input = {}

local down = {} -- keys by name, and mouse buttons by number
local mouse = { x = 0, y = 0, isRelative = false, isGrabbed = false }
local click = { time = -math.huge }
local fingers, fingerIds = {}, {}
local isTyping = true

local deliverers = {}

function deliverers.key(given)
  local name, typed = keys.names[given.code], keys.typed[given.code]
  down[name] = given.down
  if not given.down then
    return events.push("keyreleased", name, name)
  end
  events.push("keypressed", name, name, false)
  if typed and isTyping and not (down.lctrl or down.rctrl) then
    events.push("textinput", typed[(down.lshift or down.rshift) and 2 or 1])
  end
end

function deliverers.text(given)
  return isTyping and events.push("textinput", given.code)
end

local function moveMouse(x, y)
  events.push("mousemoved", x, y, x - mouse.x, y - mouse.y, false)
  if not mouse.isRelative then
    mouse.x, mouse.y = x, y
  end
end

function deliverers.move(given)
  moveMouse(window.toGame(given.x, given.y))
end

function deliverers.moveBy(given)
  local scale = window.design()
  moveMouse(mouse.x + given.x * scale, mouse.y + given.y * scale)
end

function deliverers.button(given)
  local button = BUTTONS[given.code]
  down[button] = given.down
  if given.down then
    local isAgain = clock.now - click.time <= DOUBLE_CLICK_SECONDS and click.button == button and click.x == mouse.x and click.y == mouse.y
    click = { time = clock.now, button = button, x = mouse.x, y = mouse.y, count = isAgain and click.count + 1 or 1 }
  end
  events.push(given.down and "mousepressed" or "mousereleased", mouse.x, mouse.y, button, false, click.count)
end

function deliverers.wheel(given)
  events.push("wheelmoved", given.x / PIXELS_PER_NOTCH, 0 - given.y / PIXELS_PER_NOTCH)
end

function deliverers.touch(given)
  local id = given.id or 0
  local before = fingers[id]
  if not given.down then
    for index = #fingerIds, 1, -1 do
      if fingerIds[index] == id then
        table.remove(fingerIds, index)
      end
    end
    fingers[id] = nil
    return events.push("touchreleased", id, before.x, before.y, 0, 0, 1)
  end
  local x, y = window.toGame(given.x, given.y)
  fingers[id] = { x = x, y = y }
  if before then
    return events.push("touchmoved", id, x, y, x - before.x, y - before.y, 1)
  end
  fingerIds[#fingerIds + 1] = id
  events.push("touchpressed", id, x, y, 0, 0, 1)
end

function deliverers.pad(given)
  gamepad.press(given.code, given.down)
end

function deliverers.padAxis(given)
  gamepad.move(given.code, given.x)
end

function input.deliver(given)
  deliverers[given.kind](given)
end

--- Makes a function like isDown. LÖVE's own still sees each new argument, and refuses a wrong one.
local function poller(real)
  local isAccepted = {}
  return function(...)
    local list = type((...)) == "table" and (...)
    for index = 1, list and #list or select("#", ...) do
      local name = list and list[index] or select(index, ...)
      if not isAccepted[name] then
        if not pcall(real, name) then
          return real(...)
        end
        isAccepted[name] = true
      end
      if down[name] then
        return true
      end
    end
    return false
  end
end

--- Gives a module a getter and a setter for a field of the mouse.
local function property(getter, setter, field)
  love.mouse[getter] = function()
    return mouse[field]
  end
  love.mouse[setter] = function(value)
    mouse[field] = value
    return true
  end
end

local function installKeyboard(keyboard)
  keyboard.isDown, keyboard.isScancodeDown = poller(keyboard.isDown), poller(keyboard.isScancodeDown)
  function keyboard.setTextInput(isOn)
    isTyping = isOn
  end
  function keyboard.hasTextInput()
    return isTyping
  end
end

local function installMouse(module)
  module.isDown = poller(module.isDown)
  property("getX", "setX", "x")
  property("getY", "setY", "y")
  property("getRelativeMode", "setRelativeMode", "isRelative")
  property("isGrabbed", "setGrabbed", "isGrabbed")
  function module.getPosition()
    return mouse.x, mouse.y
  end
  function module.setPosition(x, y)
    mouse.x, mouse.y = x, y
  end
end

local function installTouch(touch)
  function touch.getTouches()
    return { unpack(fingerIds) }
  end
  function touch.getPosition(id)
    local finger = fingers[id] or error("Invalid active touch ID: " .. tostring(id), 2)
    return finger.x, finger.y
  end
  function touch.getPressure()
    return 1
  end
end

function input.install()
  for name, install in pairs({ keyboard = installKeyboard, mouse = installMouse, touch = installTouch, joystick = gamepad.install }) do
    if love[name] then
      install(love[name])
    end
  end
end

return input
