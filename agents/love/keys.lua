-- The US keyboard: LÖVE's name for each KeyboardEvent.code, and what it types.

local keys = {
  names = {
    ArrowLeft = "left", ArrowRight = "right", ArrowUp = "up", ArrowDown = "down",
    ShiftLeft = "lshift", ShiftRight = "rshift", ControlLeft = "lctrl", ControlRight = "rctrl",
    AltLeft = "lalt", AltRight = "ralt", MetaLeft = "lgui", MetaRight = "rgui",
    Enter = "return", ContextMenu = "application", NumpadEnter = "kpenter",
  },
  typed = {}, -- by code: without Shift, and with it
}

local function typing(code, name, plain, shifted)
  keys.names[code], keys.typed[code] = name, { plain, shifted or plain }
end

for code in ("Backspace Tab Escape Pause CapsLock PageUp PageDown End Home PrintScreen Insert Delete NumLock ScrollLock"):gmatch("%a+") do
  keys.names[code] = code:lower()
end
for number = 1, 12 do
  keys.names["F" .. number] = "f" .. number
end
for letter in ("abcdefghijklmnopqrstuvwxyz"):gmatch(".") do
  typing("Key" .. letter:upper(), letter, letter, letter:upper())
end
for digit, shifted in ("0)1!2@3#4$5%6^7&8*9("):gmatch("(.)(.)") do
  typing("Digit" .. digit, digit, digit, shifted)
  typing("Numpad" .. digit, "kp" .. digit, digit)
end
for code, both in pairs({
  Semicolon = ";:", Equal = "=+", Comma = ",<", Minus = "-_", Period = ".>", Slash = "/?", Backquote = "`~",
  BracketLeft = "[{", Backslash = "\\|", BracketRight = "]}", Quote = "'\"",
}) do
  typing(code, both:sub(1, 1), both:sub(1, 1), both:sub(2))
end
for name, sign in pairs({ Multiply = "*", Add = "+", Subtract = "-", Decimal = ".", Divide = "/" }) do
  typing("Numpad" .. name, "kp" .. sign, sign)
end
typing("Space", "space", " ")

return keys
