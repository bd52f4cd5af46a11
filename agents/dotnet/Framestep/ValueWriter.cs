using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text;

namespace Framestep
{
    /// <summary>
    /// Writes one value in the encoding of docs/values.md. It goes breadth first, so that each container is
    /// written where it is nearest to the root.
    /// </summary>
    sealed class ValueWriter
    {
        public const int Limit = 1 << 21;
        public const string Undefined = "{\"$\":\"undefined\"}";
        const int BytesPerValue = 16;
        const long LargestExact = 1L << 53;

        /// <summary>A container. Its text is a stretch of <c>drafts</c>, with gaps for the containers in it.</summary>
        sealed class Node
        {
            public object Container;
            public Shape Shape;
            public Node Parent;
            public string Key;
            public int Index, Depth, Gap, Start, End, FirstChild, Children;
        }

        sealed class Identity : IEqualityComparer<object>
        {
            bool IEqualityComparer<object>.Equals(object one, object other) => ReferenceEquals(one, other);
            int IEqualityComparer<object>.GetHashCode(object value) => RuntimeHelpers.GetHashCode(value);
        }

        readonly Shapes shapes;
        readonly StringBuilder drafts = new StringBuilder();
        readonly List<Node> nodes = new List<Node>();
        readonly Dictionary<object, Node> homes = new Dictionary<object, Node>(new Identity());
        int budget;

        ValueWriter(Shapes shapes, int budget)
        {
            this.shapes = shapes;
            this.budget = budget;
        }

        public static string Write(Shapes shapes, object value) => Write(shapes, value, new string[0], Limit);

        /// <summary>Writes the part at a path. A list or an object of more than budget values is written as "large".</summary>
        public static string Write(Shapes shapes, object value, IEnumerable<string> path, int budget)
        {
            Shape shape = shapes.Resolve(ref value);
            foreach (string key in path)
            {
                if (shape.Form == Form.Scalar || !shape.TryPart(value, key, out value)) return Undefined;
                shape = shapes.Resolve(ref value);
            }
            bool hasParts = shape.Form == Form.List || shape.Form == Form.Object;
            string text = new ValueWriter(shapes, hasParts ? budget : Limit).Run(value, shape);
            if (text != null) return text;
            if (!hasParts) return "{\"$\":\"large\",\"v\":false}";
            if (shape.Form != Form.List) return "{\"$\":\"large\"}";
            int length = (value as ICollection)?.Count ?? shape.Parts(value).Take(Limit).Count();
            return $"{{\"$\":\"large\",\"v\":{length}}}";
        }

        string Run(object root, Shape shape)
        {
            Add(new Node { Depth = -1 }, null, 0, root, shape);
            for (int i = 0; i < nodes.Count && budget >= 0; i++) Expand(nodes[i]);
            if (budget < 0) return null;
            string text = drafts.ToString();
            return nodes.Count <= 1 ? text : Join(new StringBuilder(text.Length), text, nodes[0]).ToString();
        }

        void Expand(Node node)
        {
            if (node.Depth > Json.MostDepth)
                throw new InvalidOperationException($"the value is nested over {Json.MostDepth} levels deep. Give a flatter one, such as an anonymous object");
            if (node.Container is ICollection collection && collection.Count > budget)
            {
                budget = -1;
                return;
            }
            Form form = node.Shape.Form;
            node.Start = drafts.Length;
            node.FirstChild = nodes.Count;
            drafts.Append(form == Form.List ? "[" : form == Form.Object ? "{" : form == Form.Set ? "{\"$\":\"set\",\"v\":[" : "{\"$\":\"map\",\"v\":[");
            int index = 0;
            foreach (KeyValuePair<string, object> part in node.Shape.Parts(node.Container))
            {
                if (index > 0) drafts.Append(',');
                if (part.Key != null)
                {
                    Json.Quote(drafts, part.Key.Length > 0 && part.Key[0] == '$' ? "$" + part.Key : part.Key).Append(':');
                    budget -= part.Key.Length / BytesPerValue;
                }
                object value = part.Value;
                Shape shape = shapes.Resolve(ref value);
                Add(node, part.Key, index++, value, shape);
                if (budget < 0) return;
            }
            drafts.Append(form == Form.List ? "]" : form == Form.Object ? "}" : "]}");
            node.End = drafts.Length;
        }

        void Add(Node parent, string key, int index, object value, Shape shape)
        {
            budget--;
            if (shape.Form == Form.Scalar)
            {
                AddScalar(value);
            }
            else if (homes.TryGetValue(value, out Node home))
            {
                budget -= home.Depth / 4;
                drafts.Append("{\"$\":\"ref\",\"v\":[").Append(string.Join(",", PathTo(home).Reverse())).Append("]}");
            }
            else
            {
                var node = new Node { Container = value, Shape = shape, Parent = parent, Key = key, Index = index, Depth = parent.Depth + 1, Gap = drafts.Length };
                nodes.Add(node);
                parent.Children++;
                if (!(value is ValueType)) homes[value] = node;
            }
        }

        static IEnumerable<string> PathTo(Node node)
        {
            for (; node.Depth > 0; node = node.Parent) yield return Json.Quote(node.Key ?? node.Index.ToString(CultureInfo.InvariantCulture));
        }

        void AddScalar(object value)
        {
            if (value == null) drafts.Append("null");
            else if (value is bool) drafts.Append((bool)value ? "true" : "false");
            else if (value is double || value is float) AddReal((IFormattable)value, Convert.ToDouble(value));
            else if (value is string || value is char || value is Enum) AddText(value.ToString());
            else
            {
                string digits = Convert.ToString(value, CultureInfo.InvariantCulture);
                bool isWide = value is long whole && (whole > LargestExact || whole < -LargestExact) || value is ulong natural && natural > LargestExact;
                drafts.Append(isWide ? $"{{\"$\":\"int\",\"v\":\"{digits}\"}}" : digits);
            }
        }

        void AddText(string text)
        {
            budget -= text.Length / BytesPerValue;
            if (budget >= 0) Json.Quote(drafts, text);
        }

        void AddReal(IFormattable original, double number)
        {
            if (double.IsNaN(number)) drafts.Append("{\"$\":\"NaN\"}");
            else if (double.IsInfinity(number)) drafts.Append(number > 0 ? "{\"$\":\"Infinity\"}" : "{\"$\":\"-Infinity\"}");
            else if (number == 0 && 1 / number < 0) drafts.Append("{\"$\":\"-0\"}");
            else drafts.Append(original.ToString("R", CultureInfo.InvariantCulture));
        }

        StringBuilder Join(StringBuilder whole, string text, Node node)
        {
            int written = node.Start;
            for (int i = node.FirstChild; i < node.FirstChild + node.Children; i++)
            {
                Join(whole.Append(text, written, nodes[i].Gap - written), text, nodes[i]);
                written = nodes[i].Gap;
            }
            return whole.Append(text, written, node.End - written);
        }
    }
}
