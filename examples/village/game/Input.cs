using System.Collections.Generic;

namespace Village
{
    /// <summary>Keys and mouse buttons, by their names in KeyboardEvent.code, and MouseLeft.</summary>
    public sealed class Input
    {
        readonly HashSet<string> down = new HashSet<string>(), pressed = new HashSet<string>();

        public double MouseX { get; set; }
        public double MouseY { get; set; }
        public bool WasAnyPressed => pressed.Count > 0;

        public bool IsDown(string code) => down.Contains(code);
        public bool WasPressed(string code) => pressed.Contains(code);

        public void Set(string code, bool isDown)
        {
            if (!isDown) down.Remove(code);
            else if (down.Add(code)) pressed.Add(code);
        }

        internal void EndFrame() => pressed.Clear();
    }
}
