-- Tells the drawing calls that cannot fail. Any other is made at once, so that LÖVE's error has its true tick and line.

local utf8 = require("utf8")

local MODES = { fill = true, line = true }
local ARC_TYPES = { pie = true, open = true, closed = true }
local ALIGNMENTS = { left = true, center = true, right = true, justify = true }
local TEXTURES = { Image = true, Canvas = true }
local DRAWABLES = { Image = true, Canvas = true, SpriteBatch = true, Mesh = true, ParticleSystem = true, Text = true }

local arguments = {}

local kinds = setmetatable({}, { __mode = "k" })

local function findKind(object)
  local kind = object:type()
  if TEXTURES[kind] and (object:getTextureType() ~= "2d" or not object:isReadable()) then
    return "Texture"
  end
  return kind
end

--- Gives the type of one of LÖVE's objects. Only a plain texture is an Image or a Canvas.
---@return string|false
function arguments.kindOf(object)
  if type(object) ~= "userdata" then
    return false
  elseif kinds[object] == nil then
    local isLove, kind = pcall(findKind, object)
    kinds[object] = isLove and kind
  end
  return kinds[object]
end

local kindOf = arguments.kindOf

function arguments.forget(released)
  kinds[released] = false
end

--- Tells whether the arguments from one index on are numbers: that many at least, and then numbers or nil.
local function areNumbers(call, from, least)
  for index = from, math.max(call.count, from + least - 1) do
    if type(call[index]) ~= "number" and (index < from + least or call[index] ~= nil) then
      return false
    end
  end
  return true
end

local function areVertices(call, from, least)
  if type(call[from]) == "table" then
    call, from = call[from], 1
  end
  local last = call.count or #call
  for index = from, last do
    if type(call[index]) ~= "number" then
      return false
    end
  end
  return last - from + 1 >= 2 * least and (last - from) % 2 == 1
end

local function isPlace(call, from)
  return kindOf(call[from]) == "Transform" or areNumbers(call, from, 0)
end

local function isText(text)
  if type(text) ~= "table" then
    return type(text) == "number" or type(text) == "string" and utf8.len(text) ~= nil
  end
  for _, part in ipairs(text) do
    local isColor = type(part) == "table" and type(part[1]) == "number" and type(part[2]) == "number" and type(part[3]) == "number"
    if not isColor and (type(part) == "table" or not isText(part)) then
      return false
    end
  end
  return true
end

local function shape(least)
  return function(call)
    return MODES[call[1]] and areNumbers(call, 2, least)
  end
end

---@type table<string, fun(call: Call): boolean?>
arguments.areSound = { rectangle = shape(4), circle = shape(3), ellipse = shape(4) }

local areSound = arguments.areSound

function areSound.arc(call)
  return MODES[call[1]] and areNumbers(call, ARC_TYPES[call[2]] and 3 or 2, 5)
end

function areSound.polygon(call)
  return MODES[call[1]] and areVertices(call, 2, 3)
end

function areSound.line(call)
  return areVertices(call, 1, 2)
end

function areSound.points(call)
  return areVertices(call, 1, 1)
end

function areSound.draw(call)
  if kindOf(call[2]) == "Quad" then
    return TEXTURES[kindOf(call[1])] and isPlace(call, 3)
  end
  -- A nil before other arguments is taken for a quad that is missing.
  return DRAWABLES[kindOf(call[1])] and (call[2] ~= nil or call[3] == nil) and isPlace(call, 2)
end

function areSound.print(call)
  return isText(call[1]) and isPlace(call, kindOf(call[2]) == "Font" and 3 or 2)
end

function areSound.printf(call)
  local at = kindOf(call[2]) == "Font" and 3 or 2
  local hasPlace = type(call[at]) == "number" and type(call[at + 1]) == "number" and type(call[at + 2]) == "number"
  return isText(call[1]) and hasPlace and (call[at + 3] == nil or ALIGNMENTS[call[at + 3]]) and areNumbers(call, at + 4, 0)
end

function areSound.clear(call)
  if type(call[1]) == "table" then
    return call.count == 1 and isText(call)
  end
  return call.count == 0 or areNumbers(call, 1, 3)
end

function areSound.drawLayer() end

function areSound.drawInstanced() end

return arguments
