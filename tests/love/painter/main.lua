-- Draws at random with everything that makes held-back drawing hard: canvases that last or feed each other,
-- objects that change between draws, shaders, stencils and scissors. Its argument says how it loops.

local graphics, random = love.graphics, love.math.random
local canvases = { graphics.newCanvas(64, 64), graphics.newCanvas(64, 64), graphics.newCanvas(64, 64) }
local pixels = love.image.newImageData(8, 8)
pixels:mapPixel(function(x, y)
  return x / 7, y / 7, 0.5, 1
end)
local image, quad = graphics.newImage(pixels), graphics.newQuad(0, 0, 4, 4, 8, 8)
local batch, text = graphics.newSpriteBatch(image), graphics.newText(graphics.getFont())
local mesh, sparks = graphics.newMesh({ { 0, 0 }, { 30, 0 }, { 0, 30 } }), graphics.newParticleSystem(image, 20)
local transform, points, color = love.math.newTransform(), { 0, 0, 9, 0, 9, 9 }, { 1, 1, 1 }
local shader = graphics.newShader([[
  uniform vec3 tint; uniform Image other;
  vec4 effect(vec4 color, Image own, vec2 at, vec2 _) { return color * Texel(own, at) * vec4(tint, 1) + Texel(other, at) * 0.3; }
]])
sparks:setParticleLifetime(1)
sparks:setEmissionRate(30)
sparks:setSpeed(40)
sparks:setSpread(6)
probed = 0

local function spot()
  return random(0, 60), random(0, 60)
end

local function otherCanvas()
  local index = random(#canvases)
  return canvases[index] == graphics.getCanvas() and canvases[index % #canvases + 1] or canvases[index]
end

local common = {
  function() graphics.rectangle("fill", random(60), random(60), spot()) end,
  function() graphics.circle("line", random(60), spot()) end,
  function() graphics.print({ color, random(999) }, spot()) end,
  function() graphics.draw(otherCanvas(), random(-20, 20), random(-20, 20)) end,
  function() graphics.draw(image, quad, random(60), random(60), 0, 3) end,
  function() graphics.draw(({ batch, text, mesh, sparks })[random(4)], transform) end,
  function() graphics.polygon("fill", points) end,
  function() graphics.setColor(color) end,
  function() color[random(3)], points[random(6)] = random(), random(60) end,
  function() graphics.setCanvas({ canvases[random(3)], stencil = true }) end,
  function() graphics.setCanvas() end,
  function() graphics.clear(random(), random(), 0, random()) end,
  function() graphics.setScissor(random(20), random(20), 40, 40) end,
  function() graphics.setScissor() end,
  function() graphics.translate(random(-3, 3), random(-3, 3)) end,
  function() graphics.setLineWidth(random(4)) end,
  function() graphics.setBlendMode(random(3) == 1 and "add" or "alpha") end,
  function() quad:setViewport(random(4), random(4), 4, 4) end,
  function() transform:setTransformation(spot()) end,
  function()
    shader:send("tint", color)
    shader:send("other", otherCanvas())
    graphics.setShader(shader)
    graphics.draw(image, random(40), random(40), 0, 4)
    graphics.setShader()
  end,
  function()
    graphics.stencil(function() graphics.circle("fill", 32, 32, random(30)) end, "replace", 1)
    graphics.setStencilTest("equal", 1)
    graphics.rectangle("fill", 0, 0, 40, 64)
    graphics.setStencilTest()
  end,
}
local rare = {
  function() batch:add(spot()) end,
  function() batch:clear() end,
  function() text:set(tostring(random(99))) end,
  function() mesh:setVertex(1, spot()) end,
  function() sparks:update(0.1) end,
  function() image:setFilter(random(2) == 1 and "nearest" or "linear") end,
  function() probed = probed + otherCanvas():newImageData():getPixel(spot()) end,
  function() otherCanvas():renderTo(function() graphics.line(0, 0, spot()) end) end,
}

function love.update()
  if random(8) == 1 then
    rare[random(#rare)]()
  end
end

function love.draw()
  graphics.push(random(2) == 1 and "all" or "transform")
  for _ = 1, 25 do
    local moves = random(150) == 1 and rare or common
    local move = moves[random(#moves)]
    if move ~= rare[8] or not graphics.getCanvas() then
      move()
    end
  end
  graphics.setCanvas()
  graphics.setScissor()
  graphics.draw(canvases[random(3)], 32, 32)
  graphics.pop()
end

if arg[2] == "own" then
  function love.run()
    while true do
      love.event.pump()
      love.update()
      graphics.clear()
      love.draw()
      graphics.present()
    end
  end
end
