using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Framestep
{
    /// <summary>Reads JSON as null, bool, double, string, List and Dictionary, and quotes text for it.</summary>
    sealed class Json
    {
        public const int MostDepth = 1000;

        readonly string text;
        int at;

        Json(string text) { this.text = text; }

        /// <exception cref="FormatException">The text is not one JSON value.</exception>
        public static object Parse(string text)
        {
            var parser = new Json(text);
            object value = parser.ReadValue(0);
            parser.SkipSpace();
            if (parser.at < text.Length) throw parser.Expected("the end of the line");
            return value;
        }

        public static string Quote(string text) => Quote(new StringBuilder(), text).ToString();

        public static StringBuilder Quote(StringBuilder into, string text)
        {
            into.Append('"');
            foreach (char letter in text)
            {
                if (letter == '"' || letter == '\\') into.Append('\\').Append(letter);
                else if (letter == '\n') into.Append("\\n");
                else if (letter < ' ') into.Append("\\u").Append(((int)letter).ToString("x4"));
                else into.Append(letter);
            }
            return into.Append('"');
        }

        object ReadValue(int depth)
        {
            if (depth > MostDepth) throw new FormatException($"it is nested over {MostDepth} levels deep");
            if (Take("{")) return ReadObject(depth);
            if (Take("[")) return ReadList(depth);
            if (Take("\"")) return ReadString();
            if (Take("true")) return true;
            if (Take("false")) return false;
            if (Take("null")) return null;
            return ReadNumber();
        }

        Dictionary<string, object> ReadObject(int depth)
        {
            var fields = new Dictionary<string, object>();
            if (Take("}")) return fields;
            do
            {
                Need("\"");
                string key = ReadString();
                Need(":");
                fields[key] = ReadValue(depth + 1);
            } while (Take(","));
            Need("}");
            return fields;
        }

        List<object> ReadList(int depth)
        {
            var items = new List<object>();
            if (Take("]")) return items;
            do items.Add(ReadValue(depth + 1));
            while (Take(","));
            Need("]");
            return items;
        }

        string ReadString()
        {
            var read = new StringBuilder();
            while (at < text.Length)
            {
                char letter = text[at++];
                if (letter == '"') return read.ToString();
                read.Append(letter == '\\' ? ReadEscape() : letter);
            }
            throw Expected("a closing quote");
        }

        char ReadEscape()
        {
            int known = at < text.Length ? "\"\\/bfnrt".IndexOf(text[at]) : -1;
            if (known >= 0)
            {
                at++;
                return "\"\\/\b\f\n\r\t"[known];
            }
            ushort code;
            if (at + 5 > text.Length || text[at] != 'u' ||
                !ushort.TryParse(text.Substring(at + 1, 4), NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture, out code))
                throw Expected("an escape");
            at += 5;
            return (char)code;
        }

        double ReadNumber()
        {
            int start = at;
            while (at < text.Length && "0123456789+-.eE".IndexOf(text[at]) >= 0) at++;
            double number;
            if (double.TryParse(text.Substring(start, at - start), NumberStyles.Float, CultureInfo.InvariantCulture, out number)) return number;
            at = start;
            throw Expected("a value");
        }

        void SkipSpace()
        {
            while (at < text.Length && text[at] <= ' ') at++;
        }

        bool Take(string word)
        {
            SkipSpace();
            if (string.CompareOrdinal(text, at, word, 0, word.Length) != 0) return false;
            at += word.Length;
            return true;
        }

        void Need(string word)
        {
            if (!Take(word)) throw Expected(word);
        }

        FormatException Expected(string what) => new FormatException($"{what} is expected at column {at + 1}");
    }

    /// <summary>A JSON object. A field that is missing is 0, false or empty; one of the wrong kind is a FormatException.</summary>
    sealed class Fields
    {
        readonly Dictionary<string, object> fields;

        public Fields(object parsed, string what)
        {
            fields = parsed as Dictionary<string, object>;
            if (fields == null) throw new FormatException($"{what} must be an object");
        }

        public object Raw(string name) => fields.TryGetValue(name, out object value) ? value : null;
        public bool Has(string name) => Raw(name) != null;
        public bool Flag(string name) => Get(name, false, "true or false");
        public double Number(string name) => Get(name, 0.0, "a number");
        public string Text(string name) => Get(name, "", "text");
        public List<object> List(string name) => Get<List<object>>(name, null, "a list") ?? new List<object>();
        public Fields Object(string name) => Has(name) ? new Fields(Raw(name), Json.Quote(name)) : null;

        T Get<T>(string name, T missing, string kind)
        {
            object value = Raw(name);
            if (value != null && !(value is T)) throw new FormatException($"{Json.Quote(name)} must be {kind}");
            return value == null ? missing : (T)value;
        }
    }
}
