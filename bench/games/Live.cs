// A live game at 60 frames a second that times its own agent. Its argument is the mailbox.

using System;
using System.Diagnostics;
using System.Linq;
using System.Threading;
using Framestep;

static class Live
{
    const int WarmUp = 30, Measured = 120, Width = 1920, Height = 1080;

    static void Main(string[] arguments)
    {
        long frame = 0, idleFrames = 0, idleTicks = 0, idleBytes = 0;
        object[] units = new object[0];
        var pixels = new byte[4 * Width * Height];
        var agent = new Agent(arguments[0]);
        agent.LogTo(null);
        agent.State(() => new { frame, units });
        agent.Window(() => Width, () => Height);
        agent.Screenshot(() => Picture.FromRgba(pixels));
        agent.Verb("frame", "", () => frame);
        agent.Verb("populate", "", (int count) => { units = Enumerable.Range(0, count).Select(id => (object)new { id, x = id * 0.37, name = "unit" }).ToArray(); });
        agent.Verb("idle", "the cost of the frames since the last test", () => new { frames = idleFrames - WarmUp, seconds = (double)idleTicks / Stopwatch.Frequency, bytes = idleBytes });
        agent.OnDetach(() => idleFrames = idleTicks = idleBytes = 0);
        for (Stopwatch watch = Stopwatch.StartNew(); ; frame++)
        {
            bool wasAttached = agent.IsAttached;
            long bytes = GC.GetAllocatedBytesForCurrentThread(), began = Stopwatch.GetTimestamp();
            agent.Update(watch.Elapsed.TotalSeconds);
            if (!wasAttached && !agent.IsAttached && idleFrames < WarmUp + Measured && ++idleFrames > WarmUp)
            {
                idleTicks += Stopwatch.GetTimestamp() - began;
                idleBytes += GC.GetAllocatedBytesForCurrentThread() - bytes;
            }
            Thread.Sleep((int)Math.Ceiling(1000 / 60.0 - watch.Elapsed.TotalMilliseconds % (1000 / 60.0)));
        }
    }
}
