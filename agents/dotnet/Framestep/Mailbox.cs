using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text;

namespace Framestep
{
    /// <summary>The folder of docs/mailbox.md, and the agent's claim on it.</summary>
    sealed class Mailbox
    {
        public const string Commands = "commands.jsonl", Results = "results.jsonl", OldResults = "results.old.jsonl", LastResult = "last-result.json";
        public const string TakenPrefix = "taken-";
        public const int Version = 1;
        const string Announcement = "agent.json";
        static readonly string[] Marks = { Commands, Results, Announcement, "runner.lock" };

        readonly DateTime loaded = DateTime.UtcNow;
        readonly FileInfo announcement;
        DateTime seenAt;
        bool isOurs;

        public Mailbox(string folder)
        {
            Folder = Path.GetFullPath(folder);
            announcement = new FileInfo(PathOf(Announcement));
        }

        public string Folder { get; }
        /// <summary>Stands for this run of the game.</summary>
        public string Boot { get; } = Guid.NewGuid().ToString("N").Substring(0, 12);
        public string Build { get; set; }
        public DateTime Built { get; set; }

        public string PathOf(string name) => Path.Combine(Folder, name);

        /// <summary>Makes the folder, and closes it to other users.</summary>
        public void Prepare()
        {
            Directory.CreateDirectory(Folder);
            string[] names = Directory.GetFileSystemEntries(Folder).Select(Path.GetFileName).ToArray();
            string stranger = names.FirstOrDefault(name => name != ".gitignore" && name != LastResult && Path.GetExtension(name) != ".log");
            if (stranger != null && !names.Intersect(Marks).Any()) throw new IOException($"it holds {stranger}. Give the mailbox a folder of its own");
            if (!Files.Restrict(Folder, Files.OwnFolder)) throw new IOException("it belongs to another user");
            if (!names.Contains(".gitignore")) Replace(".gitignore", Encoding.UTF8.GetBytes("*\n"));
        }

        /// <summary>Tells runners that this game reads the mailbox.</summary>
        public void Announce()
        {
            using (Process self = Process.GetCurrentProcess())
            {
                Replace(Announcement, Encoding.UTF8.GetBytes($"{{\"version\":{Version},\"boot\":\"{Boot}\",\"pid\":{self.Id},\"birth\":{Json.Quote(Birth())}," +
                    $"\"loaded\":\"{loaded:o}\",\"build\":{Json.Quote(Build)},\"built\":\"{Built:o}\"}}\n"));
            }
        }

        /// <summary>Gives field 22 of /proc/self/stat, by which Linux tells this process from a later one with its id; or "".</summary>
        static string Birth()
        {
            if (!File.Exists("/proc/self/stat")) return "";
            string stat = File.ReadAllText("/proc/self/stat");
            return stat.Substring(stat.LastIndexOf(')') + 2).Split(' ').ElementAtOrDefault(22 - 3) ?? "";
        }

        /// <summary>Is false while a game that started later has the mailbox. It announces this one again if the folder was emptied.</summary>
        public bool IsOurs()
        {
            announcement.Refresh();
            if (!announcement.Exists)
            {
                Prepare();
                Announce();
                announcement.Refresh();
            }
            if (announcement.LastWriteTimeUtc != seenAt)
            {
                isOurs = File.ReadAllText(announcement.FullName).Contains(Boot);
                seenAt = announcement.LastWriteTimeUtc;
            }
            return isOurs;
        }

        public void Withdraw()
        {
            if (File.Exists(announcement.FullName) && IsOurs()) File.Delete(announcement.FullName);
        }

        /// <summary>Writes a file so that a reader never finds a part of it.</summary>
        public void Replace(string name, byte[] content)
        {
            string draft = PathOf("draft"), path = PathOf(name);
            File.WriteAllBytes(draft, content);
            Files.Restrict(draft, Files.OwnFile);
            Files.Move(draft, path);
        }
    }
}
