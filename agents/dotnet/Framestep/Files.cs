using System.IO;
using System.Runtime.InteropServices;
using System.Text;

namespace Framestep
{
    /// <summary>What the agent needs of the file system, and .NET Standard lacks.</summary>
    static class Files
    {
        public const int OwnFile = 0x180, OwnFolder = 0x1c0; // 600 and 700 in octal

        static bool IsUnix => Path.DirectorySeparatorChar == '/';

        /// <summary>Renames a file in one step, over any other. On Unix, File.Move may take two: it links and then deletes.</summary>
        public static void Move(string from, string to)
        {
            if (IsUnix)
            {
                if (rename(ForC(from), ForC(to)) != 0) throw new IOException($"cannot rename {from}");
            }
            else if (File.Exists(to)) File.Replace(from, to, null);
            else File.Move(from, to);
        }

        /// <summary>Sets the mode of a file. On Windows it keeps the access rules of its folder.</summary>
        public static bool Restrict(string path, int mode) => !IsUnix || chmod(ForC(path), mode) == 0;

        static byte[] ForC(string path) => Encoding.UTF8.GetBytes(path + "\0");

        [DllImport("libc")] static extern int rename(byte[] from, byte[] to);
        [DllImport("libc")] static extern int chmod(byte[] path, int mode);
        [DllImport("libc")] static extern int access(byte[] path, int mode);

        /// <summary>A file that is looked for in every frame, and seldom there. Looking allocates nothing.</summary>
        public sealed class Watch
        {
            readonly FileInfo file;
            readonly byte[] nativePath;

            public Watch(string path)
            {
                file = new FileInfo(path);
                nativePath = ForC(path);
            }

            public bool HasContent()
            {
                if (IsUnix && access(nativePath, 0) != 0) return false; // It takes a third of the time of Refresh.
                file.Refresh();
                return file.Exists && file.Length > 0;
            }
        }
    }
}
