using System;
using System.Linq;
using Village;

namespace Spectator
{
    /// <summary>How much a unit deserves the camera.</summary>
    public enum Tier { None, Ambient, Curiosity, Discovery }

    /// <summary>Chooses whom the camera follows. Its times are unscaled, so the game's speed does not hurry it.</summary>
    public sealed class Director
    {
        const double FastFactor = 40;
        // By tier: for how long a focus is safe from its equals, and after how long it is given up.
        static readonly double[] DwellSeconds = { 0, 4, 6, 8 }, RotateSeconds = { 0, 8, 12, 12 };

        readonly Game game;
        readonly Discovery discovery;

        public Director(Game game, Discovery discovery)
        {
            this.game = game;
            this.discovery = discovery;
        }

        public Unit Focus { get; private set; }
        public Tier Tier { get; private set; }
        public string Reason { get; private set; }
        /// <summary>The seconds for which the director has run since it chose the focus.</summary>
        public double Age { get; set; }
        /// <summary>Makes every dwell and rotation 40 times shorter.</summary>
        public bool IsFast { get; set; }
        public double Dwell => DwellSeconds[(int)Tier] / (IsFast ? FastFactor : 1);
        public double Rotation => RotateSeconds[(int)Tier] / (IsFast ? FastFactor : 1);

        public event Action Switched;

        public bool WouldAccept(Tier tier) => Focus == null || !Focus.IsAlive || tier > Tier || Age >= Dwell;

        public void Watch(Unit unit, Tier tier, string reason)
        {
            game.Camera.Following = Focus = unit;
            Tier = tier;
            Reason = reason;
            Age = 0;
            if (unit != null) Switched?.Invoke();
        }

        public void Release() => Watch(null, Tier.None, null);

        public void Update(double unscaledSeconds)
        {
            Age += unscaledSeconds;
            Unit discovered = WouldAccept(Tier.Discovery) ? discovery.Present(game.World) : null;
            if (discovered != null) Watch(discovered, Tier.Discovery, "the first of its kind");
            else if (Focus == null || !Focus.IsAlive || Age >= Rotation) Rotate();
        }

        void Rotate()
        {
            Unit next = game.World.Units.Find(unit => unit.Id > (Focus?.Id ?? 0)) ?? game.World.Units.FirstOrDefault();
            if (next == null) Release();
            else if (next.IsKing) Watch(next, Tier.Curiosity, "rules the village");
            else Watch(next, Tier.Ambient, "is out for a walk");
        }
    }
}
