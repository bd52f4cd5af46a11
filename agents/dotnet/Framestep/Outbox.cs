using System.IO;
using System.Text;

namespace Framestep
{
    /// <summary>Writes results.jsonl and last-result.json.</summary>
    sealed class Outbox
    {
        const int RotateAt = 1 << 20;

        readonly Mailbox mailbox;
        readonly StringBuilder waiting = new StringBuilder();
        string lastAnswer;
        long length; // of results.jsonl, as it was left

        public Outbox(Mailbox mailbox) { this.mailbox = mailbox; }

        public void Note(string line) => waiting.Append(line).Append('\n');

        public void Answer(string line) => Note(lastAnswer = line);

        /// <summary>Writes what is waiting. If that fails, it is tried again at the next call.</summary>
        public void Flush()
        {
            if (waiting.Length > 0) Append();
            if (lastAnswer == null) return;
            mailbox.Replace(Mailbox.LastResult, Encoding.UTF8.GetBytes(lastAnswer + "\n"));
            lastAnswer = null;
        }

        /// <summary>Makes results.jsonl the old results, in place of those before.</summary>
        public void Rotate()
        {
            length = 0;
            string path = mailbox.PathOf(Mailbox.Results);
            if (File.Exists(path)) Files.Move(path, mailbox.PathOf(Mailbox.OldResults));
        }

        void Append()
        {
            if (length > RotateAt) Rotate();
            using (var file = new FileStream(mailbox.PathOf(Mailbox.Results), FileMode.Append, FileAccess.Write, FileShare.ReadWrite | FileShare.Delete, 1))
            {
                if (file.Length == 0) Files.Restrict(file.Name, Files.OwnFile);
                else if (file.Length != length) waiting.Insert(0, '\n'); // Someone has cut it, perhaps in mid-line.
                byte[] bytes = Encoding.UTF8.GetBytes(waiting.ToString());
                file.Write(bytes, 0, bytes.Length);
                length = file.Position;
            }
            waiting.Clear();
            waiting.Capacity = 256;
        }
    }
}
