-- A gamepad that is plugged in when it is first used. To love.joystick it is an Xbox pad on Linux.

local events = import("events")

-- By code: the name in the gamepad functions, and the number in the joystick ones.
local BUTTONS = {
  PadA = { "a", 1 }, PadB = { "b", 2 }, PadX = { "x", 3 }, PadY = { "y", 4 },
  PadLB = { "leftshoulder", 5 }, PadRB = { "rightshoulder", 6 }, PadBack = { "back", 7 }, PadStart = { "start", 8 },
  PadHome = { "guide", 9 }, PadLS = { "leftstick", 10 }, PadRS = { "rightstick", 11 },
  PadUp = { "dpup" }, PadDown = { "dpdown" }, PadLeft = { "dpleft" }, PadRight = { "dpright" },
}
local AXES = {
  LeftX = { "leftx", 1 }, LeftY = { "lefty", 2 }, LeftTrigger = { "triggerleft", 3 },
  RightX = { "rightx", 4 }, RightY = { "righty", 5 }, RightTrigger = { "triggerright", 6 },
}
local TRIGGERS = { PadLT = "LeftTrigger", PadRT = "RightTrigger" }

local gamepad = {}

local down, positions, isPlugged = {}, { 0, 0, -1, 0, 0, -1 }, false -- by name and by number

local methods = {}
local pad = newproxy(true)
getmetatable(pad).__index = methods

for name, answers in pairs({
  type = { "Joystick" }, getName = { "framestep gamepad" }, getID = { 1, 1 }, getGUID = { ("0"):rep(32) },
  getDeviceInfo = { 0, 0, 0 }, getConnectedIndex = { 1 }, isConnected = { true }, isGamepad = { true },
  getAxisCount = { 6 }, getButtonCount = { 11 }, getHatCount = { 1 }, getGamepadMapping = {}, getGamepadMappingString = {},
  isVibrationSupported = { false }, setVibration = { false }, getVibration = { 0, 0 },
}) do
  methods[name] = function()
    return unpack(answers)
  end
end

function methods:typeOf(name)
  return name == "Joystick" or name == "Object"
end

function methods:isDown(...)
  for _, button in ipairs(type((...)) == "table" and (...) or { ... }) do
    if down[button] then
      return true
    end
  end
  return false
end

function methods:getAxis(axis)
  return positions[axis] or 0
end

function methods:getAxes()
  return unpack(positions)
end

function methods:getHat()
  local direction = (down.dpleft and "l" or down.dpright and "r" or "") .. (down.dpup and "u" or down.dpdown and "d" or "")
  return direction == "" and "c" or direction
end

methods.isGamepadDown, methods.getGamepadAxis = methods.isDown, methods.getAxis

local function send(name, ...)
  if love.joystick and not isPlugged then
    isPlugged = events.push("joystickadded", pad)
  end
  return love.joystick and events.push(name, pad, ...)
end

function gamepad.move(code, position)
  local name, number = unpack(AXES[code])
  positions[name], positions[number] = position, name:find("trigger") and 2 * position - 1 or position
  send("joystickaxis", number, positions[number])
  send("gamepadaxis", name, position)
end

function gamepad.press(code, isDown)
  if TRIGGERS[code] then
    return gamepad.move(TRIGGERS[code], isDown and 1 or 0)
  end
  local name, number = unpack(BUTTONS[code])
  down[name], down[number or name] = isDown, isDown
  if number then
    send(isDown and "joystickpressed" or "joystickreleased", number)
  else
    send("joystickhat", 1, methods:getHat())
  end
  send(isDown and "gamepadpressed" or "gamepadreleased", name)
end

function gamepad.install()
  function love.joystick.getJoysticks()
    return { isPlugged and pad or nil }
  end
  function love.joystick.getJoystickCount()
    return isPlugged and 1 or 0
  end
end

return gamepad
