using System;
using System.IO;
using System.Text;

namespace Framestep
{
    /// <summary>Writes the agent's lines to the game's log, from where they must not come back as events.</summary>
    sealed class GameLog
    {
        const int LongestLine = 500;

        [ThreadStatic] static bool isWriting;

        public Action<string> Sink = line => Console.WriteLine(line);

        public static bool IsWriting => isWriting;

        public void Write(string topic, string text)
        {
            isWriting = true;
            try
            {
                string line = text.Length > LongestLine ? text.Substring(0, LongestLine) + "…" : text;
                Sink?.Invoke($"[framestep] {topic} {line.Replace('\n', ' ').Replace('\r', ' ')}");
            }
            catch (Exception)
            {
                // A log that cannot be written must not take the game down, and there is nowhere else to say so.
            }
            finally
            {
                isWriting = false;
            }
        }
    }

    /// <summary>Passes text on, and hands over each line of it.</summary>
    sealed class LineTap : TextWriter
    {
        const int LongestLine = 64 << 10;

        readonly TextWriter inner;
        readonly Action<string> take;
        readonly Func<bool> isWanted;
        readonly StringBuilder line = new StringBuilder();

        public LineTap(TextWriter inner, Func<bool> isWanted, Action<string> take)
        {
            this.inner = inner;
            this.isWanted = isWanted;
            this.take = take;
        }

        public override Encoding Encoding => inner.Encoding;

        public override void Flush() => inner.Flush();

        public override void Write(char letter)
        {
            inner.Write(letter);
            Note(letter);
        }

        public override void Write(char[] letters, int start, int count)
        {
            inner.Write(letters, start, count);
            for (int i = start; i < start + count; i++) Note(letters[i]);
        }

        void Note(char letter)
        {
            if (letter == '\r' || !isWanted()) return;
            if (letter != '\n' && line.Append(letter).Length < LongestLine) return;
            take(line.ToString());
            line.Clear();
        }
    }
}
