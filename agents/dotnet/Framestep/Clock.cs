using System;

namespace Framestep
{
    /// <summary>Counts ticks, each a sixtieth of a second on the game's unscaled clock, and frames.</summary>
    sealed class Clock
    {
        public const int Hz = 60;

        double given, origin;
        long tickAtOrigin;

        /// <summary>The time since the first frame. It stands still where the game's clock goes back.</summary>
        public double Seconds { get; private set; }
        public long Frame { get; private set; }
        public long Tick => tickAtOrigin + TicksSince(origin);

        public void BeginFrame(double unscaledSeconds)
        {
            if (Frame++ > 0 && unscaledSeconds > given) Seconds += unscaledSeconds - given;
            given = unscaledSeconds;
        }

        public void Set(long tick)
        {
            origin = Seconds;
            tickAtOrigin = tick;
        }

        // Rounding puts the frames of a game at 60 Hz in the middle of their ticks, where jitter does not move them.
        public long TicksSince(double seconds) => (long)Math.Round((Seconds - seconds) * Hz);
    }
}
