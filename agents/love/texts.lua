-- The strings on screen. Those that were drawn on a canvas follow it to where it is drawn.

local arguments, window = import("arguments"), import("window")

local MOST_ENTRIES, MOST_NESTING = 2000, 8

local texts = {}

local lists = setmetatable({}, { __mode = "k" }) -- of calls, by target
local contents = setmetatable({}, { __mode = "k" }) -- of Text objects
local real

function texts.clear(target)
  lists[target] = nil
end

--- Tells whether drawing this may show a string.
function texts.areIn(drawable)
  return lists[drawable] ~= nil or contents[drawable] ~= nil
end

--- Notes a call of print, printf or draw.
---@param name string
---@param call Call
function texts.note(name, call)
  if select(4, real.getColor()) == 0 then
    return
  end
  local entry = { 0, 0, 0, 0, 0, 0, name = name, call = call, nesting = 0, text = call[1], font = false }
  if name ~= "draw" then
    entry.font = real.getFont()
  elseif lists[call[1]] then
    entry.inner, entry.count, entry.nesting = lists[call[1]], #lists[call[1]], lists[call[1]].nesting + 1
  else
    entry.text, entry.width, entry.height = contents[call[1]], call[1]:getDimensions()
  end
  entry[1], entry[2] = real.transformPoint(0, 0)
  entry[3], entry[4] = real.transformPoint(1024, 0)
  entry[5], entry[6] = real.transformPoint(0, 1024)
  local list = lists[call.target] or { nesting = 0 }
  if #list == MOST_ENTRIES then
    list = { nesting = list.nesting, unpack(list, MOST_ENTRIES / 2) }
  end
  -- Canvases that feed each other would otherwise keep every frame.
  if entry.nesting <= MOST_NESTING then
    list[#list + 1], list.nesting, lists[call.target] = entry, math.max(list.nesting, entry.nesting), list
  end
end

local function plain(text)
  local parts = {}
  for _, part in ipairs(type(text) == "table" and text or { text }) do
    parts[#parts + 1] = type(part) ~= "table" and tostring(part) or nil
  end
  return table.concat(parts)
end

--- Gives the map from the coordinates of what an entry draws to those of its target. `at` is the index of x, and `more` that of the angle.
local function placing(entry, at, more, outer)
  local call, dx, dy = entry.call, 0, 0
  if arguments.kindOf(call[at]) == "Quad" then
    dx, dy = call[at]:getViewport()
    at, more = at + 1, more + 1
  end
  local angle, scaleX = call[more] or 0, call[more + 1] or 1
  return function(x, y)
    x, y = x - dx, y - dy
    if arguments.kindOf(call[at]) == "Transform" then
      x, y = call[at]:transformPoint(x, y)
    else
      x, y = (x - (call[more + 3] or 0)) * scaleX, (y - (call[more + 4] or 0)) * (call[more + 2] or scaleX)
      x, y = (call[at] or 0) + x * math.cos(angle) - y * math.sin(angle), (call[at + 1] or 0) + x * math.sin(angle) + y * math.cos(angle)
    end
    x, y = x / 1024, y / 1024
    return outer(entry[1] + x * (entry[3] - entry[1]) + y * (entry[5] - entry[1]), entry[2] + x * (entry[4] - entry[2]) + y * (entry[6] - entry[2]))
  end
end

--- Gives the left edge, width and height of an entry's text, and the indexes that placing takes.
local function measure(entry, text)
  if entry.name == "draw" then
    return 0, entry.width, entry.height, 2, 4
  end
  local call = entry.call
  local at = arguments.kindOf(call[2]) == "Font" and 3 or 2
  local font, isWrapped = at == 3 and call[2] or entry.font, entry.name == "printf"
  local limit, alignment = isWrapped and call[at + 2] or 1e9, isWrapped and call[at + 3]
  local width, lines = font:getWrap(text, limit)
  local left = (limit - width) * (alignment == "center" and 0.5 or alignment == "right" and 1 or 0)
  return left, width, font:getHeight() * (1 + font:getLineHeight() * (#lines - 1)), at, at + (isWrapped and 4 or 2)
end

local function collect(list, count, outer, found)
  for index = 1, math.min(count, MOST_ENTRIES - #found) do
    local entry = list[index]
    local text = not entry.inner and plain(entry.text)
    if entry.inner then
      collect(entry.inner, entry.count, placing(entry, 2, 4, outer), found)
    elseif text:find("%S") then
      local left, width, height, at, more = measure(entry, text)
      local place, xs, ys = placing(entry, at, more, outer), {}, {}
      for corner = 0, 3 do
        xs[corner + 1], ys[corner + 1] = place(left + width * (corner % 2), height * math.floor(corner / 2))
      end
      local x, y = math.min(unpack(xs)), math.min(unpack(ys))
      found[#found + 1] = { text = text, bounds = { x = x, y = y, width = math.max(unpack(xs)) - x, height = math.max(unpack(ys)) - y } }
    end
  end
  return found
end

--- Gives the strings of which a part is in the window, in design units.
function texts.on(screen)
  local scale, left, top = window.design()
  local width, height = window.dimensions()
  local list, shown = lists[screen] or {}, {}
  local all = collect(list, #list, function(x, y)
    return x, y
  end, {})
  for _, text in ipairs(all) do
    local box = text.bounds
    if box.x < width and box.y < height and box.x + box.width > 0 and box.y + box.height > 0 then
      text.bounds = { x = (box.x - left) / scale, y = (box.y - top) / scale, width = box.width / scale, height = box.height / scale }
      shown[#shown + 1] = text
    end
  end
  return shown
end

function texts.install(originals)
  real = originals
  local methods, newText = debug.getregistry().Text, love.graphics.newText
  for name, isAdding in pairs({ set = false, setf = false, clear = false, add = true, addf = true }) do
    local method = methods[name]
    methods[name] = function(object, text, ...)
      contents[object] = (isAdding and contents[object] or "") .. plain(text)
      return method(object, text, ...)
    end
  end
  function love.graphics.newText(font, text)
    local object = newText(font, text)
    contents[object] = plain(text)
    return object
  end
end

return texts
