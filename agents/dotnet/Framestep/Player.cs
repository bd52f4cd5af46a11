using System;
using System.Collections.Generic;
using System.Linq;

namespace Framestep
{
    /// <summary>Delivers input, and knows what is held, so that no key stays down after its test.</summary>
    sealed class Player
    {
        readonly List<PlayerInput> held = new List<PlayerInput>();

        public Devices Devices;
        public Action<PlayerInput> Handler;

        public IEnumerable<string> Abilities =>
            Enum.GetValues(typeof(Devices)).Cast<Devices>().Where(device => (Devices & device) != 0).Select(device => device.ToString().ToLowerInvariant());

        /// <exception cref="FormatException">The game does not take this input.</exception>
        public PlayerInput Read(Fields fields)
        {
            if (fields == null || !Enum.TryParse(fields.Text("kind"), true, out InputKind kind))
                throw new FormatException("\"input\" needs a \"kind\": key, text, button, move, moveBy, wheel, touch, pad or padAxis");
            Devices device = kind <= InputKind.Text ? Devices.Keyboard : kind <= InputKind.Wheel ? Devices.Mouse : kind == InputKind.Touch ? Devices.Touch : Devices.Gamepad;
            if ((Devices & device) == 0) throw new FormatException($"the game takes no input from Devices.{device}. Register it with OnInput");
            return new PlayerInput
            {
                Kind = kind, Code = fields.Text("code"), Down = fields.Flag("down"), Id = (int)fields.Number("id"), X = fields.Number("x"), Y = fields.Number("y"),
            };
        }

        public void Deliver(PlayerInput input)
        {
            held.RemoveAll(other => other.Kind == input.Kind && other.Code == input.Code && other.Id == input.Id);
            if (input.Down || input.Kind == InputKind.PadAxis && input.X != 0) held.Add(input);
            Handler(input);
        }

        /// <summary>Gives the input that undoes all that is held.</summary>
        public PlayerInput[] Releases() => held.Select(input => new PlayerInput { Kind = input.Kind, Code = input.Code, Id = input.Id }).ToArray();
    }
}
