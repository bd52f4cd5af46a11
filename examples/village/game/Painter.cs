using System;

namespace Village
{
    /// <summary>Draws the world and the game's own windows.</summary>
    public static class Painter
    {
        public const int Panel = 0x1d2333, Ink = 0xf1ead8, Gold = 0xffcf4d;
        const int TileSize = 16;
        static readonly int[] TileColors = { 0x2f6db0, 0xe3d08c, 0x6db35a, 0x6db35a, 0x6db35a };

        public static Rect BoundsOf(Unit unit, Camera camera) => new Rect(Column(unit.X, camera) - 5, Row(unit.Y, camera) - 8, 10, 12);

        internal static void Paint(Game game, Canvas canvas)
        {
            if (game.World == null)
            {
                canvas.Fill(new Rect(0, 0, Game.Width, Game.Height), Panel);
                canvas.Text("Raising the island", 212, 150, Ink);
                canvas.Fill(new Rect(212, 180, (int)(214 * game.BootProgress), 8), Gold);
                return;
            }
            PaintLand(game, canvas);
            foreach (Unit unit in game.World.Units) PaintUnit(unit, BoundsOf(unit, game.Camera), canvas);
            if (game.IsPowerBarShown)
            {
                canvas.Fill(Game.PowerBar, Panel);
                canvas.Text(FormattableString.Invariant($"Speed x{game.Speed}   {game.World.Units.Count} alive"), 12, Game.PowerBar.Y + 10, Ink);
            }
            if (game.IsWelcomeOpen)
            {
                canvas.Fill(Game.WelcomeWindow, Panel);
                canvas.Text("Welcome", 279, 126, Gold);
                canvas.Text("to a small world", 225, 154, Ink);
                canvas.Fill(Game.WelcomeButton, Gold);
                canvas.Text("Play", 297, 196, Panel);
            }
        }

        static int Column(double x, Camera camera) => (int)Math.Floor(x * TileSize) - (int)(camera.X * TileSize) + Game.Width / 2;

        static int Row(double y, Camera camera) => (int)Math.Floor(y * TileSize) - (int)(camera.Y * TileSize) + Game.Height / 2;

        static void PaintLand(Game game, Canvas canvas)
        {
            canvas.Fill(new Rect(0, 0, Game.Width, Game.Height), TileColors[(int)Tile.Water]);
            for (int x = 0; x < World.Columns; x++)
            {
                for (int y = 0; y < World.Rows; y++)
                {
                    Tile tile = game.World.TileAt(x, y);
                    if (tile != Tile.Water) PaintTile(tile, Column(x, game.Camera), Row(y, game.Camera), canvas);
                }
            }
        }

        static void PaintTile(Tile tile, int left, int top, Canvas canvas)
        {
            canvas.Fill(new Rect(left, top, TileSize, TileSize), TileColors[(int)tile]);
            if (tile != Tile.Forest && tile != Tile.House) return;
            bool isTree = tile == Tile.Forest;
            canvas.Fill(isTree ? new Rect(left + 7, top + 10, 2, 5) : new Rect(left + 3, top + 8, 10, 7), isTree ? 0x5b3d22 : 0xead9b5);
            for (int row = 1; row < (isTree ? 11 : 8); row++)
            {
                int half = isTree ? 1 + row / 2 : row;
                canvas.Fill(new Rect(left + 8 - half, top + row, 2 * half, 1), isTree ? 0x2c7340 : 0xa8432f);
            }
        }

        static void PaintUnit(Unit unit, Rect bounds, Canvas canvas)
        {
            bool isUpright = unit.Species.Asset == "human";
            Rect body = isUpright ? new Rect(bounds.X + 2, bounds.Y, 6, 12) : new Rect(bounds.X, bounds.Y + 5, 10, 7);
            canvas.Fill(body.Grown(1), Panel);
            canvas.Fill(body, unit.Species.Color);
            if (isUpright) canvas.Fill(new Rect(body.X, body.Y + 5, 6, 7), unit.IsKing ? 0x7a2fb0 : 0x3b57a6);
            if (unit.IsKing) canvas.Fill(new Rect(body.X, body.Y - 3, 6, 3), Gold);
        }
    }
}
