-- Stands between the game and love.graphics: changes of state pass at once, and drawing goes to the backlog.

local arguments, backlog, texts, uniforms = import("arguments"), import("backlog"), import("texts"), import("uniforms")
local order = import("order")

local SCREEN, kindOf = backlog.SCREEN, arguments.kindOf

-- What a checkpoint holds, as the X of each getX and setX.
local STATE = {
  "Color", "BackgroundColor", "Font", "Shader", "BlendMode", "ColorMask", "Scissor", "StencilTest", "LineWidth", "LineStyle",
  "LineJoin", "PointSize", "DepthMode", "MeshCullMode", "FrontFaceWinding", "Wireframe", "DefaultFilter", "DefaultMipmapFilter",
}
local TRANSFORMS = { "translate", "rotate", "scale", "shear", "origin", "applyTransform", "replaceTransform" }
-- Of these, any method that is not a getter changes what a call would draw.
local DRAWN_ALONE = { SpriteBatch = true, ParticleSystem = true, Text = true, Image = false, Canvas = false, Font = false, Mesh = false }

local graphics = {
  frames = 0, -- grows whenever the screen may have changed
}

local real = {}
local target, shader -- nil while they are not known; false for several canvases, and for no shader
local stencil
local pushes = {} -- for each level of the stack, whether it holds all of the state
local frozenQuads = setmetatable({}, { __mode = "k" })
local isDrawingAll, hasCleared, isScreenshotDue = false, false, false
local isDoomedAfterClear = false

--- Gives an argument that later changes cannot reach.
local function frozen(value, depth)
  if type(value) == "table" and depth < 3 then
    local copy = {}
    for key, item in order.plainNext, value do
      copy[key] = type(item) == "table" and frozen(item, depth + 1) or item
    end
    return copy
  end
  local kind = kindOf(value)
  if kind == "Quad" then
    if not frozenQuads[value] then
      local x, y, width, height = value:getViewport()
      frozenQuads[value] = real.newQuad(x, y, width, height, value:getTextureDimensions())
    end
    return frozenQuads[value]
  end
  return (kind == "Transform" or kind == "ByteData") and value:clone() or value
end

local function kept(value)
  local kind = type(value)
  return (kind == "table" or kind == "userdata") and frozen(value, 0) or value
end

--- Most calls have up to six arguments. LuaJIT compiles the code for those only while it has no loop.
---@return Call
local function callOf(run, ...)
  local count, a, b, c, d, e, f = select("#", ...), ...
  local call = { kept(a), kept(b), kept(c), kept(d), kept(e), (kept(f)), run = run, count = count, target = nil, drawable = nil }
  if count > 6 then
    for index = 7, count do
      call[index] = kept((select(index, ...)))
    end
  end
  return call
end

local function currentTarget()
  if target == nil then
    local first, second = real.getCanvas()
    target = first == nil and SCREEN or second == nil and kindOf(first) == "Canvas" and first:getMipmapCount() == 1 and first
  end
  return target
end

local function restore(state)
  for _ = 1, real.getStackDepth() do
    real.pop()
  end
  real.origin()
  real.setCanvas()
  for name, values in order.plainNext, state do
    real["set" .. name](unpack(values))
  end
end

local function isUntransformed()
  local x, y = real.transformPoint(0, 0)
  local right, rightY = real.transformPoint(1, 0)
  local downX, down = real.transformPoint(0, 1)
  return x == 0 and y == 0 and right == 1 and rightY == 0 and downX == 0 and down == 1
end

--- Makes a checkpoint, if the state is one that restore can bring back.
local function checkpoint()
  if isDrawingAll or real.getStackDepth() > 0 or currentTarget() ~= SCREEN or not isUntransformed() then
    return
  end
  local state = {}
  for _, name in ipairs(STATE) do
    state[name] = { (real["get" .. name] or real["is" .. name])() }
  end
  backlog.checkpoint({ run = restore, count = 1, state })
end

local function forgetTargetAndShader()
  target, shader = nil, nil
end

--- Puts `before` ahead of a function that changes the state.
local function changing(name, before)
  local run = real[name]
  love.graphics[name] = function(...)
    backlog.note(callOf(run, ...))
    if before then
      before(...)
    end
    return run(...)
  end
end

local function submit(call)
  if shader == nil then
    shader = real.getShader() or false
  end
  if shader or stencil then -- even a nil would make the table grow
    call.uniforms, call.stencil = shader and uniforms.of(shader) or nil, stencil
  end
  if call.target == SCREEN and not hasCleared then
    backlog.isScreenDoomed = false
  end
  graphics.frames = graphics.frames + 1
  backlog.draw(call)
end

local prepare = { print = texts.note, printf = texts.note }

function prepare.draw(name, call)
  local drawable, kind = call[1], kindOf(call[1])
  call.drawable = drawable
  if kind == "Canvas" then
    call.source = drawable
  elseif kind == "SpriteBatch" or kind == "Mesh" or kind == "ParticleSystem" then
    call.source = drawable:getTexture()
  end
  if texts.areIn(drawable) then
    texts.note(name, call)
  end
end

function prepare.clear(_, call)
  local red, green, blue, alpha = real.getColorMask()
  call.covers = red and green and blue and alpha and not stencil and not real.getScissor()
  if backlog.wantsCheckpoint() then
    checkpoint()
  end
  if call.covers then
    texts.clear(call.target)
  end
  if call.covers and call.target == SCREEN then
    hasCleared, backlog.isScreenDoomed = true, isDoomedAfterClear
  end
end

local function drawing(name, areSound)
  local run, extend = real[name], prepare[name]
  love.graphics[name] = function(...)
    local call = callOf(run, ...)
    call.target = currentTarget()
    if not (call.target and areSound(call)) or call[1] == call.target then
      graphics.frames = graphics.frames + 1
      backlog.flush()
      if stencil then
        return real.stencil(function()
          run(unpack(call, 1, call.count))
        end, stencil[1], stencil[2], true)
      end
      return run(...)
    end
    if extend then
      extend(name, call)
    end
    submit(call)
  end
end

local function nothing() end

local function installState()
  for _, name in ipairs(STATE) do
    changing("set" .. name, name == "Shader" and forgetTargetAndShader)
  end
  for _, name in ipairs(TRANSFORMS) do
    changing(name)
  end
  changing("reset", forgetTargetAndShader)
  changing("intersectScissor")
  changing("setCanvas", forgetTargetAndShader)
  changing("push", function(kind)
    pushes[#pushes + 1] = kind == "all"
  end)
  changing("pop", function()
    if table.remove(pushes) then
      forgetTargetAndShader()
    end
  end)
  local setFont, setCanvas = love.graphics.setFont, love.graphics.setCanvas
  function love.graphics.setNewFont(...)
    local font = love.graphics.newFont(...)
    setFont(font)
    return font
  end
  debug.getregistry().Canvas.renderTo = function(canvas, ...)
    local before, slice = { real.getCanvas() }, type((...)) == "number" and (...) or nil
    setCanvas(canvas, unpack({ slice }))
    select(slice and 2 or 1, ...)()
    setCanvas(unpack(before))
  end
end

local function installDrawing()
  for name, areSound in pairs(arguments.areSound) do
    drawing(name, areSound)
  end
  love.graphics.discard = nothing
  function love.graphics.stencil(paint, action, value, keep)
    real.stencil(nothing, action, value, true) -- for its errors
    local call = { run = real.stencil, count = 4, target = currentTarget(), nothing, action, value, keep or false }
    if call.target then
      submit(call)
    else
      backlog.flush()
      real.stencil(nothing, action, value, keep or false)
    end
    stencil = { action, value }
    paint()
    stencil = nil
  end
  function love.graphics.captureScreenshot(...)
    isScreenshotDue, isDoomedAfterClear, backlog.isScreenDoomed = true, false, false
    return real.captureScreenshot(...)
  end
end

local function before(methods, name, act)
  local method = methods[name]
  methods[name] = function(object, ...)
    act(object)
    return method(object, ...)
  end
end

local function installObjects(registry)
  for kind, isDrawnAlone in pairs(DRAWN_ALONE) do
    for name in pairs(registry[kind]) do
      if not (name:find("^get") or name:find("^is") or name:find("^has") or name:find("^type") or name:find("^__") or name == "renderTo") then
        before(registry[kind], name, isDrawnAlone and backlog.flushFor or backlog.flush)
      end
    end
    before(registry[kind], "release", arguments.forget)
  end
  before(registry.Shader, "release", backlog.flush)
  before(registry.Quad, "setViewport", function(quad)
    frozenQuads[quad] = nil
  end)
  for _, name in ipairs({ "send", "sendColor" }) do
    local send = registry.Shader[name]
    registry.Shader[name] = function(self, uniform, ...)
      if not uniforms.has(self, uniform) then
        backlog.flush() -- nothing can bring its first value back
      end
      send(self, uniform, ...)
      uniforms.remember(self, uniform, callOf(send, uniform, ...))
    end
  end
end

--- Starts a tick, which is taken to clear the screen if the one before did.
---@param isUnseen boolean another tick follows before anybody can look, and LÖVE's own loop will draw it
function graphics.beginTick(isUnseen)
  backlog.isScreenDoomed = hasCleared and not isDrawingAll
  isDoomedAfterClear, hasCleared = backlog.isScreenDoomed and isUnseen, false
end

--- Ends a tick, and undoes what an error has left half done.
function graphics.endTick(hasThrown)
  backlog.isScreenDoomed, stencil = false, nil
  if hasThrown and real.isActive and real.isActive() then
    for _ = 1, real.getStackDepth() do
      love.graphics.pop()
    end
    love.graphics.setCanvas()
  end
end

--- Draws what is held back, for a window that is about to be made anew.
function graphics.flush()
  backlog.flush()
  target, graphics.frames = nil, graphics.frames + 1
end

local shown, shownFrames

--- Gives the pixels of the screen, or of a canvas. Those of the screen are nil if a frame that was counted on never came.
---@return userdata? ImageData
function graphics.capture(canvas)
  backlog.flush()
  if not canvas and (backlog.isScreenStale or shownFrames == graphics.frames) then
    return not backlog.isScreenStale and shown or nil
  end
  real.push("all")
  real.setCanvas()
  local pixels = canvas and canvas:newImageData()
  if not canvas then
    real.captureScreenshot(function(taken)
      if shown then
        shown:release() -- the collector does not know how large it is
      end
      pixels, shown, shownFrames = taken, taken, graphics.frames
    end)
    real.present()
  end
  real.pop()
  return pixels
end

---@param onPresent fun() is called when the game has finished a frame
function graphics.install(start, onPresent)
  for name, original in pairs(love.graphics) do
    real[name] = original
  end
  isDrawingAll = start.drawAll or start.headed
  backlog.install()
  installState()
  installDrawing()
  installObjects(debug.getregistry())
  texts.install(real)
  function love.graphics.present()
    if currentTarget() ~= SCREEN then
      return real.present() -- for its error
    elseif isScreenshotDue or start.headed then
      isScreenshotDue, shownFrames = false, nil
      graphics.capture()
    end
    onPresent()
  end
end

return graphics
