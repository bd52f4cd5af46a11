-- Reads framestep's requests, with the tags of docs/values.md.

local utf8 = require("utf8")

local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local WORDS = { [116] = { 4, true }, [102] = { 5, false }, [110] = { 4 } }
local CONSTANTS = { NaN = 0 / 0, Infinity = math.huge, ["-Infinity"] = -math.huge, ["-0"] = -1 / math.huge }
local QUOTE, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT = ('",[]{}'):byte(1, 6)

local json = {}

--- Stands for null, which a table cannot hold.
json.null = newproxy()

local function readString(text, at)
  local parts = {}
  while true do
    local stop = text:find('["\\]', at + 1)
    parts[#parts + 1] = text:sub(at + 1, stop - 1)
    if text:byte(stop) == QUOTE then
      return table.concat(parts), stop + 1
    end
    local letter = text:sub(stop + 1, stop + 1)
    if letter == "u" then
      parts[#parts + 1], at = utf8.char(tonumber(text:sub(stop + 2, stop + 5), 16)), stop + 5
    else
      parts[#parts + 1], at = ESCAPES[letter] or letter, stop + 1
    end
  end
end

local function read(text, at)
  local first = text:byte(at)
  if first == QUOTE then
    return readString(text, at)
  elseif first == OPEN_LIST or first == OPEN_OBJECT then
    local container, key = {}, 0
    at = at + 1
    while text:byte(at) ~= CLOSE_LIST and text:byte(at) ~= CLOSE_OBJECT do
      if first == OPEN_LIST then
        key = key + 1
      else
        key, at = readString(text, at)
        at = at + 1
      end
      container[key], at = read(text, at)
      if text:byte(at) == COMMA then
        at = at + 1
      end
    end
    return container, at + 1
  elseif WORDS[first] then
    local word = WORDS[first]
    return word[2] == nil and json.null or word[2], at + word[1]
  end
  local digits = text:match("^[-+.%deE]+", at)
  return tonumber(digits), at + #digits
end

---@param text string JSON without spaces between its tokens
function json.decode(text)
  return (read(text, 1))
end

--- Gives the Lua value of one argument. null and undefined are nil, and a set has its items as keys.
function json.revive(root)
  local made = {}
  local function revive(value)
    if type(value) ~= "table" then
      if value == json.null then
        return nil
      end
      return value
    end
    local tag, payload, result = value["$"], value.v, {}
    made[value] = result
    if tag == "ref" then
      local home = root
      for _, key in ipairs(payload) do
        home = home["$"] and home.v or home
        home = home[(key:gsub("^%$", "$$"))] or home[tonumber(key) + 1]
      end
      return made[home] or revive(home)
    elseif tag == "map" or tag == "set" then
      for index = 1, #payload, tag == "map" and 2 or 1 do
        result[revive(payload[index])] = tag == "set" or revive(payload[index + 1])
      end
    elseif tag then
      return tag == "int" and tonumber(payload) or CONSTANTS[tag]
    else
      for key, item in pairs(value) do
        key = type(key) == "string" and key:gsub("^%$", "") or key
        result[key] = made[item] or revive(item)
      end
    end
    return result
  end
  return revive(root)
end

return json
