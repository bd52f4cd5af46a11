-- Writes the value encoding of docs/values.md.

local ffi, newTable, utf8 = require("ffi"), require("table.new"), require("utf8")
local json, order = import("json"), import("order")

local MOST_DEPTH, BYTES_PER_VALUE = 1000, 16
local UNDEFINED = '{"$":"undefined"}'
local OBJECT = {}

local values = { null = json.null, LIMIT = 2097152 }

--- Tables that are no part of any value: the libraries, and the globals as a whole.
values.foreign = {}

--- Marks a table as an object, also while it is empty.
function values.object(fields)
  return setmetatable(fields, OBJECT)
end

local function escape(character)
  return ("\\u%04x"):format(character:byte())
end

--- Quotes text. If it is not UTF-8, each byte is a character.
---@param text string
function values.quote(text)
  if text:find('[%c"\\\128-\255]') then
    text = text:gsub(utf8.len(text) and '[%c"\\]' or '[%c"\\\128-\255]', escape)
  end
  return '"' .. text .. '"'
end

local function scalar(value)
  local kind = type(value)
  if kind == "string" then
    return values.quote(value)
  elseif kind == "cdata" then
    return ('{"$":"int","v":"%s"}'):format(tostring(value):match("-?%d+"))
  elseif kind ~= "number" then
    return value == json.null and "null" or kind == "boolean" and tostring(value) or UNDEFINED
  elseif value ~= value then
    return '{"$":"NaN"}'
  elseif math.abs(value) == math.huge then
    return value > 0 and '{"$":"Infinity"}' or '{"$":"-Infinity"}'
  end
  return value == 0 and 1 / value < 0 and '{"$":"-0"}' or ("%.17g"):format(value)
end

local function describe(object)
  if object:type() ~= "Body" or object:isDestroyed() then
    return "[" .. object:type() .. "]"
  end
  local vx, vy = object:getLinearVelocity()
  return { x = object:getX(), y = object:getY(), angle = object:getAngle(), vx = vx, vy = vy }
end

--- Gives what is sent in place of a value.
local function view(value)
  local kind = type(value)
  if kind == "table" then
    local meta = debug.getmetatable(value)
    -- What a weak table holds depends on when garbage was last collected.
    return values.foreign[value] and "[library]" or meta and rawget(meta, "__mode") and "[weak table]" or value
  elseif kind == "userdata" and value ~= json.null then
    local isLove, shown = pcall(describe, value)
    return isLove and shown or "[userdata]"
  elseif kind == "cdata" and not ffi.istype("int64_t", value) and not ffi.istype("uint64_t", value) then
    return "[" .. tostring(value):gsub(": 0x%x+$", "") .. "]"
  end
  return kind == "thread" and "[coroutine]" or value
end

---@return "list"|"object"|"map" shape
---@return integer entries
local function shapeOf(container)
  local count, last, isList = 0, 0, debug.getmetatable(container) ~= OBJECT
  local isMap = false
  for key in order.plainNext, container do
    local kind = type(key)
    count = count + 1
    if kind == "number" then
      isList, last = isList and key >= 1 and key % 1 == 0, math.max(last, key)
      isMap = isMap or key % 1 ~= 0 or math.abs(key) >= 1e14
    else
      local number = kind == "string" and tonumber(key)
      isList, isMap = false, isMap or kind ~= "string" or number and rawget(container, number) ~= nil
    end
  end
  return isMap and "map" or isList and last == count and "list" or "object", count
end

--- Tells the entries that are data from methods, metamethods and libraries.
function values.isData(key, value)
  return type(value) ~= "function" and not values.foreign[value] and (type(key) ~= "string" or key:sub(1, 2) ~= "__")
end

local function pathTo(node)
  local keys = {}
  for depth = node.depth, 1, -1 do
    keys[depth], node = values.quote(tostring(node.key)), node.parent
  end
  return table.concat(keys, ",")
end

--- Puts the pieces of a node, and of the nodes among them, in their order.
local function join(pieces, node, ordered, count)
  for index = node.first, node.last do
    local piece = pieces[index]
    if type(piece) == "string" then
      count = count + 1
      ordered[count] = piece
    else
      count = join(pieces, piece, ordered, count)
    end
  end
  return count
end

local function put(work, piece)
  work.count = work.count + 1
  work.pieces[work.count] = piece
end

--- Writes a label and an item of a node. A container joins the queue, so it is written where it is nearest to the root.
local function add(work, node, label, key, item)
  local isNumber = type(item) == "number"
  local home = not isNumber and work.homes[item]
  local shown = isNumber and item or not home and view(item)
  work.budget = work.budget - 1 - math.floor((#label + (type(shown) == "string" and #shown or 0)) / BYTES_PER_VALUE)
  if work.budget < 0 then
    return
  end
  put(work, label)
  if home then
    work.budget = work.budget - math.floor(home.depth / 4)
    put(work, '{"$":"ref","v":[' .. pathTo(home) .. "]}")
  elseif type(shown) == "table" then
    local child = { container = shown, parent = node, key = key, depth = node.depth + 1, first = 0, last = 0 }
    work.queued = work.queued + 1
    work.homes[item], work.queue[work.queued] = child, child
    put(work, child)
  else
    put(work, scalar(shown))
  end
end

local MOST_LABELS = 4096
local labels, labelCount = {}, 0 -- a game's tables have the same few keys over and over

--- Gives a key as it is written after another.
local function labelOf(name)
  local label = labels[name]
  if not label then
    if labelCount == MOST_LABELS then
      labels, labelCount = {}, 0
    end
    label = "," .. values.quote(name:sub(1, 1) == "$" and "$" .. name or name) .. ":"
    labels[name], labelCount = label, labelCount + 1
  end
  return label
end

local function expand(work, node)
  if node.depth > MOST_DEPTH then
    error("the value is nested over " .. MOST_DEPTH .. " levels deep. Give a flatter one, such as an array for a linked list", 0)
  end
  local container = node.container
  local keys = rawget(container, 1) == nil and order.keys(container, true)
  local shape, count = "object", 0
  if not (keys and type(keys[1]) == "string" and type(keys[#keys]) == "string") then -- else all are, as they are sorted by kind
    shape, count = shapeOf(container)
  end
  put(work, shape == "list" and "[" or shape == "map" and '{"$":"map","v":[' or "{")
  node.first = work.count
  if shape == "list" then
    for index = 1, math.min(count, work.budget + 1) do
      add(work, node, index == 1 and "" or ",", index - 1, rawget(container, index))
    end
  else
    for index, key in ipairs(keys or order.keys(container, true)) do
      local item, isFirst = rawget(container, key), work.count == node.first
      if work.budget < 0 then
        break
      elseif shape == "map" then
        add(work, node, isFirst and "" or ",", 2 * index - 2, key)
        add(work, node, ",", 2 * index - 1, item)
      elseif values.isData(key, item) then
        local name = tostring(key)
        add(work, node, isFirst and labelOf(name):sub(2) or labelOf(name), name, item)
      end
    end
  end
  put(work, shape == "list" and "]" or shape == "map" and "]}" or "}")
  node.last = work.count
end

--- Encodes a value. An array or object with over `budget` values in it goes as "large".
---@param budget? integer
---@return string
function values.encode(value, budget)
  budget = budget or values.LIMIT
  local work, top = { budget = budget, homes = {}, queue = {}, queued = 0, pieces = {}, count = 0 }, { depth = -1, first = 1, last = 2 }
  add(work, top, "", "", value)
  for _, node in ipairs(work.queue) do
    if work.budget < 0 then
      break
    end
    expand(work, node)
  end
  if work.budget >= 0 then
    local ordered = newTable(work.count, 0)
    join(work.pieces, top, ordered, 0)
    return table.concat(ordered)
  end
  local shape, count = "text", 0
  if type(view(value)) == "table" then
    shape, count = shapeOf(view(value))
  end
  if shape == "list" then
    return ('{"$":"large","v":%d}'):format(count)
  end
  if shape == "object" then
    return '{"$":"large"}'
  end
  return budget == values.LIMIT and '{"$":"large","v":false}' or values.encode(value)
end

--- Gives the part of a value at a path, as encode shows it.
---@param path string[]
function values.partAt(value, path)
  for _, name in ipairs(path) do
    local container, number = view(value), tonumber(name)
    if type(container) ~= "table" then
      return nil
    end
    value = rawget(container, name)
    if value == nil and number then
      value = rawget(container, shapeOf(container) == "list" and number + 1 or number)
    end
    if not values.isData(name, value) then
      return nil
    end
  end
  return value
end

return values
