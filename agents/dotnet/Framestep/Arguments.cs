using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Framestep
{
    /// <summary>Turns arguments in the encoding of docs/values.md into the types that a function takes.</summary>
    static class Arguments
    {
        /// <exception cref="ArgumentException">The argument does not fit the type.</exception>
        public static object Read(object encoded, Type type) => Fit(Untag(encoded, encoded, 0), type);

        /// <summary>Names a type as TypeScript would.</summary>
        public static string Describe(Type type)
        {
            type = Nullable.GetUnderlyingType(type) ?? type;
            if (type == typeof(string)) return "string";
            if (type == typeof(bool)) return "boolean";
            if (type.IsEnum) return string.Join(" | ", Enum.GetNames(type).Select(name => Json.Quote(name)));
            if (IsNumber(type)) return "number";
            bool isList = Shapes.ArgumentsOf(type, typeof(IEnumerable<>)) != null && Shapes.ArgumentsOf(type, typeof(IDictionary<,>)) == null;
            return isList ? "any[]" : "any";
        }

        public static bool IsUndefined(object encoded) => encoded is Dictionary<string, object> fields && Tag(fields) == "undefined";

        static string Tag(Dictionary<string, object> fields) => fields.TryGetValue("$", out object tag) ? tag as string : null;

        static object Untag(object value, object root, int depth)
        {
            if (depth > Json.MostDepth) throw new ArgumentException("it contains itself");
            if (value is List<object> items) return items.Select(item => Untag(item, root, depth + 1)).ToList();
            var fields = value as Dictionary<string, object>;
            if (fields == null) return value;
            var tagged = new Fields(fields, "an argument");
            switch (Tag(fields))
            {
                case "undefined": return null;
                case "NaN": return double.NaN;
                case "Infinity": return double.PositiveInfinity;
                case "-Infinity": return double.NegativeInfinity;
                case "-0": return BitConverter.Int64BitsToDouble(long.MinValue);
                case "int": return decimal.Parse(tagged.Text("v"), CultureInfo.InvariantCulture);
                case "set": return Untag(tagged.List("v"), root, depth);
                case "ref": return Untag(tagged.List("v").Cast<string>().Aggregate(root, Follow), root, depth + 1);
                case "map":
                    var flat = (List<object>)Untag(tagged.List("v"), root, depth);
                    return Enumerable.Range(0, flat.Count / 2).ToDictionary(pair => flat[2 * pair], pair => flat[2 * pair + 1]);
                default:
                    return fields.ToDictionary(field => field.Key.StartsWith("$$", StringComparison.Ordinal) ? field.Key.Substring(1) : field.Key,
                        field => Untag(field.Value, root, depth + 1));
            }
        }

        static object Follow(object container, string key)
        {
            var fields = container as Dictionary<string, object>;
            if (fields != null && Tag(fields) == null) return fields[key.StartsWith("$", StringComparison.Ordinal) ? "$" + key : key];
            return ((List<object>)(fields?["v"] ?? container))[int.Parse(key, CultureInfo.InvariantCulture)];
        }

        static object Fit(object value, Type wanted)
        {
            Type type = Nullable.GetUnderlyingType(wanted) ?? wanted;
            if (value == null ? !wanted.IsValueType || type != wanted : type.IsInstanceOfType(value)) return value;
            if ((value is double || value is decimal) && IsNumber(type)) return FitNumber(value, type);
            if (value is string name && type.IsEnum && Enum.GetNames(type).Contains(name, StringComparer.OrdinalIgnoreCase)) return Enum.Parse(type, name, true);
            Type[] entry = Shapes.ArgumentsOf(type, typeof(IDictionary<,>)), item = Shapes.ArgumentsOf(type, typeof(IEnumerable<>));
            if (value is IDictionary && entry != null) return FitDictionary((IDictionary)value, entry);
            if (value is List<object> && Describe(type) == "any[]") return FitList((List<object>)value, type, item[0]);
            if (value is Dictionary<string, object> && Describe(type) == "any") return FitObject((Dictionary<string, object>)value, type);
            throw new ArgumentException($"it must be {(Describe(type) == "any" ? "an object" : Describe(type))}, and is {Show(value)}");
        }

        static string Show(object value) =>
            value == null ? "null" : value is string ? Json.Quote((string)value) : value is IList ? "a list" : value is IDictionary ? "an object"
            : Convert.ToString(value, CultureInfo.InvariantCulture).ToLowerInvariant();

        static bool IsNumber(Type type) => !type.IsEnum && Type.GetTypeCode(type) >= TypeCode.SByte && Type.GetTypeCode(type) <= TypeCode.Decimal;

        static object FitNumber(object number, Type type)
        {
            try
            {
                bool isWhole = Type.GetTypeCode(type) <= TypeCode.UInt64;
                if (isWhole && Convert.ToDouble(number) % 1 != 0) throw new ArgumentException($"it must be a whole number, and is {Show(number)}");
                return Convert.ChangeType(number, type, CultureInfo.InvariantCulture);
            }
            catch (OverflowException)
            {
                throw new ArgumentException($"{Show(number)} is out of the range of {type.Name}");
            }
        }

        static object FitList(List<object> items, Type type, Type itemType)
        {
            Array array = Array.CreateInstance(itemType, items.Count);
            for (int i = 0; i < items.Count; i++) array.SetValue(Fit(items[i], itemType), i);
            return type.IsInstanceOfType(array) ? array : Activator.CreateInstance(type, new object[] { array });
        }

        static object FitDictionary(IDictionary entries, Type[] types)
        {
            var fitted = (IDictionary)Activator.CreateInstance(typeof(Dictionary<,>).MakeGenericType(types));
            foreach (DictionaryEntry entry in entries) fitted[Fit(entry.Key, types[0])] = Fit(entry.Value, types[1]);
            return fitted;
        }

        static object FitObject(Dictionary<string, object> fields, Type type)
        {
            object made = Activator.CreateInstance(type);
            Member[] members = Array.FindAll(Member.Of(type), member => member.CanWrite);
            foreach (KeyValuePair<string, object> field in fields)
            {
                Member member = Array.Find(members, candidate => candidate.Name == field.Key);
                if (member == null) throw new ArgumentException($"it has no field {Json.Quote(field.Key)}. It has {string.Join(", ", members.Select(other => other.Name))}");
                member.Write(made, Fit(field.Value, member.Type));
            }
            return made;
        }
    }
}
