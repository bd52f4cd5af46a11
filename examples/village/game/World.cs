using System;
using System.Collections.Generic;
using System.Linq;

namespace Village
{
    public enum Tile { Water, Sand, Grass, Forest, House }

    public sealed class Species
    {
        public static readonly Species[] All =
        {
            new Species("human", 0xf2c29b, 8), new Species("sheep", 0xf5f5f0, 5), new Species("crab", 0xe2543a, 3),
            new Species("wolf", 0x8b8f9c, 0), new Species("dragon", 0xb04ad8, 0),
        };

        Species(string asset, int color, int settlers)
        {
            Asset = asset;
            Color = color;
            Settlers = settlers;
        }

        public string Asset { get; }
        public int Color { get; }
        /// <summary>How many a new world has.</summary>
        public int Settlers { get; }
    }

    public sealed class Unit
    {
        public int Id;
        public string Name;
        public Species Species;
        public double X, Y, Heading, Age;
        public bool IsAlive = true, IsKing;
    }

    /// <summary>An island whose units wander, age, die and are born.</summary>
    public sealed class World
    {
        public const int Columns = 48, Rows = 30;
        const double TilesPerSecond = 0.8, YearsPerSecond = 0.1, OldAge = 80;
        static readonly string[] Starts = { "Ar", "Bel", "Cor", "Dun", "El", "Fen", "Gil", "Hal" }, Ends = { "a", "ric", "wen", "do", "mir", "ka" };

        readonly Tile[,] tiles = new Tile[Columns, Rows];
        readonly Random random;
        int lastId;

        public World(int seed)
        {
            random = new Random(seed);
            RaiseIsland();
            foreach (Species species in Species.All)
            {
                for (int i = 0; i < species.Settlers; i++) Settle(species).Age = 15 + random.Next(30);
            }
            Units[0].IsKing = true;
        }

        public List<Unit> Units { get; } = new List<Unit>();
        /// <summary>The seconds that the world has lived, at the game's speed.</summary>
        public double Time { get; private set; }

        public Tile TileAt(double x, double y) => x < 0 || y < 0 || x >= Columns || y >= Rows ? Tile.Water : tiles[(int)x, (int)y];

        /// <summary>A miracle. A unit that is put in water drowns in the next frame.</summary>
        public Unit Spawn(Species species, double x, double y)
        {
            var unit = new Unit
            {
                Id = ++lastId, Name = Starts[random.Next(Starts.Length)] + Ends[random.Next(Ends.Length)], Species = species,
                X = x, Y = y, Heading = random.NextDouble() * 2 * Math.PI,
            };
            Units.Add(unit);
            return unit;
        }

        /// <summary>Spawns a unit on dry land.</summary>
        public Unit Settle(Species species)
        {
            while (true)
            {
                double x = random.NextDouble() * Columns, y = random.NextDouble() * Rows;
                if (CanWalk(x, y)) return Spawn(species, x, y);
            }
        }

        internal void Update(double seconds)
        {
            Time += seconds;
            foreach (Unit unit in Units.ToArray()) Live(unit, seconds);
            Units.RemoveAll(unit => !unit.IsAlive);
        }

        void Live(Unit unit, double seconds)
        {
            unit.Age += YearsPerSecond * seconds;
            unit.Heading += (random.NextDouble() - 0.5) * 6 * seconds;
            double x = unit.X + Math.Cos(unit.Heading) * TilesPerSecond * seconds, y = unit.Y + Math.Sin(unit.Heading) * TilesPerSecond * seconds;
            if (TileAt(unit.X, unit.Y) == Tile.Water)
            {
                unit.IsAlive = false;
                Console.WriteLine($"{unit.Name} the {unit.Species.Asset} has drowned");
            }
            else if (unit.Age > OldAge)
            {
                unit.IsAlive = false;
                Settle(unit.Species).IsKing = unit.IsKing;
            }
            else if (CanWalk(x, y))
            {
                unit.X = x;
                unit.Y = y;
            }
            else unit.Heading += Math.PI / 2;
        }

        bool CanWalk(double x, double y) => TileAt(x, y) != Tile.Water && TileAt(x, y) != Tile.House;

        void RaiseIsland()
        {
            double[] phases = Enumerable.Range(0, 3).Select(_ => random.NextDouble() * 2 * Math.PI).ToArray();
            for (int x = 0; x < Columns; x++)
            {
                for (int y = 0; y < Rows; y++)
                {
                    double east = 2.0 * x / Columns - 1, south = 2.0 * y / Rows - 1, bearing = Math.Atan2(south, east);
                    double height = 0.75 + 0.1 * Math.Sin(3 * bearing + phases[0]) + 0.06 * Math.Sin(5 * bearing + phases[1]) - Math.Sqrt(east * east + south * south);
                    bool isWooded = Math.Sin(x * 0.4 + phases[2]) * Math.Cos(y * 0.5) > 0.45;
                    tiles[x, y] = height < 0 ? Tile.Water : height < 0.13 ? Tile.Sand : height > 0.5 && random.Next(7) == 0 ? Tile.House : isWooded ? Tile.Forest : Tile.Grass;
                }
            }
        }
    }
}
