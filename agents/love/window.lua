-- The window, and the fit of design units into it. It keeps its size for framestep, whatever the game sets later.

local events = import("events")

local DESKTOP_WIDTH, DESKTOP_HEIGHT = 1920, 1080
local OFF_SCREEN = -20000

local window = {
  width = 0,
  height = 0,
  declared = nil, ---@type number[]? the design size, if the game has exposed one
}

local dpr, getDimensions = 1, nil

local function fit(width, height, intoWidth, intoHeight)
  local scale = math.min(intoWidth / width, intoHeight / height)
  return scale, (intoWidth - width * scale) / 2, (intoHeight - height * scale) / 2
end

--- Gives the size of the window that the game has now.
function window.dimensions()
  if window.isOpen() then
    return getDimensions()
  end
  return math.max(window.width, 1), math.max(window.height, 1)
end

function window.isOpen()
  return getDimensions ~= nil and getDimensions() > 0
end

--- Settles the size that framestep knows.
function window.fix()
  if window.isOpen() then
    window.width, window.height = getDimensions()
  end
end

--- Gives the scale and offsets from design units to the game's coordinates.
function window.design()
  if window.declared then
    return fit(window.declared[1], window.declared[2], window.dimensions())
  end
  return dpr, 0, 0
end

function window.toGame(x, y)
  local scale, left, top = window.design()
  return left + x * scale, top + y * scale
end

--- Gives the scale and offsets from the game's coordinates to device pixels.
function window.placement()
  local width, height = window.dimensions()
  return fit(width, height, math.max(window.width, 1), math.max(window.height, 1))
end

function window.viewport()
  local outer, outerLeft, outerTop = window.placement()
  local scale, left, top = window.design()
  return { scale = outer * scale, offsetX = outerLeft + outer * left, offsetY = outerTop + outer * top }
end

local function constant(value)
  return function()
    return value
  end
end

---@param beforeChange fun() is called before the window is made anew
function window.install(start, beforeChange)
  local module = love.window
  local setMode, getMode = module.setMode, module.getMode
  local asked = { width = 800, height = 600, isFullscreen = false, vsync = 1 }
  dpr, getDimensions = start.dpr or 1, love.graphics and love.graphics.getDimensions

  function module.setMode(width, height, settings)
    if not tonumber(width) or not tonumber(height) or settings ~= nil and type(settings) ~= "table" then
      return setMode(width, height, settings)
    end
    local flags = {}
    for key, value in pairs(settings or {}) do
      flags[key] = value
    end
    asked = { width = width, height = height, isFullscreen = flags.fullscreen == true, vsync = flags.vsync or 1 }
    if asked.isFullscreen and flags.fullscreentype ~= "exclusive" or width == 0 or height == 0 then
      width, height = DESKTOP_WIDTH, DESKTOP_HEIGHT
    end
    width, height = math.floor((start.width or width) * dpr + 0.5), math.floor((start.height or height) * dpr + 0.5)
    flags.fullscreen, flags.vsync, flags.highdpi, flags.minwidth, flags.minheight = false, 0, false, 1, 1
    if not start.headed and jit.os ~= "Linux" then
      flags.x, flags.y, flags.borderless = OFF_SCREEN, OFF_SCREEN, true
    end
    beforeChange()
    if width ~= math.floor(asked.width) or height ~= math.floor(asked.height) then
      events.push("resize", width, height)
    end
    return setMode(width, height, flags)
  end
  function module.getMode()
    local width, height, flags = getMode()
    flags.fullscreen, flags.vsync, flags.refreshrate = asked.isFullscreen, asked.vsync, math.floor((start.hz or 60) + 0.5)
    return width, height, flags
  end
  function module.updateMode(width, height, settings)
    if type(width) == "table" then
      width, height, settings = asked.width, asked.height, width
    end
    local _, _, flags = module.getMode()
    for key, value in pairs(settings or {}) do
      flags[key] = value
    end
    return module.setMode(width, height, flags)
  end
  function module.setFullscreen(isFullscreen, kind)
    if isFullscreen == asked.isFullscreen then
      return true
    end
    local isSet = module.updateMode({ fullscreen = isFullscreen, fullscreentype = kind })
    return isSet and events.push("resize", window.dimensions())
  end
  function module.getFullscreen()
    return asked.isFullscreen, select(3, getMode()).fullscreentype
  end
  function module.setVSync(vsync)
    asked.vsync = vsync
  end
  function module.showMessageBox(title, message, buttons)
    print(("%s: %s"):format(title, message))
    return type(buttons) ~= "table" or buttons.enterbutton or 1
  end
  module.hasFocus, module.hasMouseFocus, module.isVisible = constant(true), constant(true), constant(true)
end

return window
