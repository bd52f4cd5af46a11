using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading;

namespace Village
{
    /// <summary>Runs the game at 60 frames a second with the mods that lie beside it. It opens no window.</summary>
    static class Program
    {
        const double FrameSeconds = 1.0 / 60;

        static void Main()
        {
            var game = new Game();
            foreach (string path in Directory.GetFiles(AppDomain.CurrentDomain.BaseDirectory, "*.Mod.dll"))
            {
                foreach (Type type in Assembly.LoadFrom(path).GetExportedTypes().Where(typeof(IMod).IsAssignableFrom))
                    game.Install((IMod)Activator.CreateInstance(type));
            }
            Stopwatch watch = Stopwatch.StartNew();
            while (true)
            {
                double began = watch.Elapsed.TotalSeconds;
                game.RunFrame(began);
                double next = (Math.Floor(began / FrameSeconds) + 1) * FrameSeconds;
                Thread.Sleep((int)Math.Ceiling(Math.Max(next - watch.Elapsed.TotalSeconds, 0) * 1000));
            }
        }
    }
}
