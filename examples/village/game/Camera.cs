using System;

namespace Village
{
    /// <summary>Follows a unit, or the arrow keys. Its position is the tile in the middle of the screen.</summary>
    public sealed class Camera
    {
        const double TilesPerSecond = 12, Eagerness = 8;

        public double X { get; private set; }
        public double Y { get; private set; }
        public Unit Following { get; set; }

        internal void Reset()
        {
            X = World.Columns / 2.0;
            Y = World.Rows / 2.0;
            Following = null;
        }

        internal void Update(Input input, double seconds)
        {
            if (Following != null)
            {
                double share = 1 - Math.Exp(-Eagerness * seconds);
                X += (Following.X - X) * share;
                Y += (Following.Y - Y) * share;
            }
            X += Axis(input, "ArrowLeft", "ArrowRight") * TilesPerSecond * seconds;
            Y += Axis(input, "ArrowUp", "ArrowDown") * TilesPerSecond * seconds;
        }

        static int Axis(Input input, string less, string more) => (input.IsDown(more) ? 1 : 0) - (input.IsDown(less) ? 1 : 0);
    }
}
