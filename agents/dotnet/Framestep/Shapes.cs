using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace Framestep
{
    enum Form { Scalar, List, Set, Object, Map }

    /// <summary>How the values of one type look as plain data.</summary>
    sealed class Shape
    {
        public Form Form;
        public Func<object, object> Replace;
        /// <summary>Those of an object that is no dictionary.</summary>
        public Member[] Members;

        public IEnumerable<KeyValuePair<string, object>> Parts(object container)
        {
            if (Members != null) return Members.Select(member => new KeyValuePair<string, object>(member.Name, member.Read(container)));
            if (Form == Form.Object) return Entries(container).Select(entry => new KeyValuePair<string, object>((string)entry.Key, entry.Value));
            IEnumerable<object> items = Form == Form.Map
                ? Entries(container).SelectMany(entry => new[] { entry.Key, entry.Value })
                : ((IEnumerable)container).Cast<object>();
            return items.Select(item => new KeyValuePair<string, object>(null, item));
        }

        public bool TryPart(object container, string key, out object part)
        {
            part = null;
            if (Members != null)
            {
                Member member = Array.Find(Members, candidate => candidate.Name == key);
                part = member?.Read(container);
                return member != null;
            }
            if (Form == Form.Object)
            {
                var dictionary = (IDictionary)container;
                if (dictionary.Contains(key)) part = dictionary[key];
                return dictionary.Contains(key);
            }
            if (!int.TryParse(key, NumberStyles.None, CultureInfo.InvariantCulture, out int index)) return false;
            if (Form == Form.List && container is IList list && !(container is Array array && array.Rank > 1))
            {
                if (index < list.Count) part = list[index];
                return index < list.Count;
            }
            foreach (KeyValuePair<string, object> found in Parts(container).Skip(index))
            {
                part = found.Value;
                return true;
            }
            return false;
        }

        static IEnumerable<DictionaryEntry> Entries(object dictionary)
        {
            for (IDictionaryEnumerator entries = ((IDictionary)dictionary).GetEnumerator(); entries.MoveNext();) yield return entries.Entry;
        }
    }

    /// <summary>A public field or property.</summary>
    sealed class Member
    {
        readonly FieldInfo asField;
        readonly PropertyInfo asProperty;

        Member(MemberInfo info)
        {
            asField = info as FieldInfo;
            asProperty = info as PropertyInfo;
            Name = LowerCamel(info.Name);
        }

        public string Name { get; }
        public Type Type => asField?.FieldType ?? asProperty.PropertyType;
        public bool CanWrite => asField != null || asProperty.GetSetMethod() != null;

        /// <summary>A struct with public fields shows only those: the properties of a vector give more vectors without end.</summary>
        public static Member[] Of(Type type)
        {
            const BindingFlags flags = BindingFlags.Public | BindingFlags.Instance;
            IEnumerable<MemberInfo> members = type.GetFields(flags).OrderBy(info => info.MetadataToken);
            if (!type.IsValueType || !members.Any())
                members = members.Concat(type.GetProperties(flags).OrderBy(info => info.MetadataToken)
                    .Where(info => info.GetGetMethod() != null && info.GetIndexParameters().Length == 0));
            return members.Select(info => new Member(info))
                .Where(member => !typeof(Delegate).IsAssignableFrom(member.Type) && !member.Type.IsPointer)
                .GroupBy(member => member.Name).Select(namesakes => namesakes.First()).ToArray();
        }

        public object Read(object owner)
        {
            try
            {
                return asField != null ? asField.GetValue(owner) : asProperty.GetValue(owner, null);
            }
            catch (Exception thrown)
            {
                Exception cause = Failure.Cause(thrown);
                return $"[throws {cause.GetType().Name}: {cause.Message}]";
            }
        }

        public void Write(object owner, object value)
        {
            if (asField != null) asField.SetValue(owner, value);
            else asProperty.SetValue(owner, value, null);
        }

        /// <summary>VZ is vz, URLPath is urlPath, and IDs is ids.</summary>
        static string LowerCamel(string name)
        {
            int capitals = name.TakeWhile(char.IsUpper).Count();
            if (capitals > 1 && capitals < name.Length && char.IsLower(name[capitals]) && name.Substring(capitals) != "s") capitals--;
            return name.Substring(0, capitals).ToLowerInvariant() + name.Substring(capitals);
        }
    }

    /// <summary>Works out the shape of each type once.</summary>
    sealed class Shapes
    {
        static readonly Type[] ShownAsText =
        {
            typeof(Enum), typeof(char), typeof(TimeSpan), typeof(Guid), typeof(Uri), typeof(Version), typeof(IntPtr),
            typeof(MemberInfo), typeof(Assembly), typeof(Delegate), typeof(System.IO.FileSystemInfo), typeof(System.Threading.Tasks.Task),
        };

        readonly Dictionary<Type, Shape> known = new Dictionary<Type, Shape>();
        readonly List<KeyValuePair<Type, Func<object, object>>> replacements = new List<KeyValuePair<Type, Func<object, object>>>();

        public Shapes()
        {
            foreach (Type type in ShownAsText) Show(type, value => value.ToString());
            Show(typeof(DateTime), value => ((DateTime)value).ToString("o"));
            Show(typeof(DateTimeOffset), value => ((DateTimeOffset)value).ToString("o"));
            Show(typeof(Exception), value => new { name = value.GetType().Name, message = ((Exception)value).Message });
        }

        /// <summary>The last replacement that fits a type counts.</summary>
        public void Show(Type type, Func<object, object> replace)
        {
            replacements.Add(new KeyValuePair<Type, Func<object, object>>(type, replace));
            known.Clear();
        }

        /// <summary>Puts what stands for a value in its place, and gives the shape of that.</summary>
        public Shape Resolve(ref object value)
        {
            Shape shape = Of(value);
            if (shape.Replace == null) return shape;
            value = shape.Replace(value);
            return Of(value);
        }

        Shape Of(object value)
        {
            Type type = value?.GetType() ?? typeof(string);
            if (!known.TryGetValue(type, out Shape shape))
            {
                shape = known[type] = Derive(type);
                shape.Replace = replacements.FindLast(entry => entry.Key.IsAssignableFrom(type)).Value;
            }
            return shape;
        }

        static Shape Derive(Type type)
        {
            if (type.IsPrimitive || type.IsEnum || type == typeof(string) || type == typeof(decimal)) return new Shape { Form = Form.Scalar };
            if (typeof(IDictionary).IsAssignableFrom(type))
                return new Shape { Form = ArgumentsOf(type, typeof(IDictionary<,>))?[0] == typeof(string) ? Form.Object : Form.Map };
            if (ArgumentsOf(type, typeof(ISet<>)) != null) return new Shape { Form = Form.Set };
            if (typeof(IEnumerable).IsAssignableFrom(type)) return new Shape { Form = Form.List };
            return new Shape { Form = Form.Object, Members = Member.Of(type) };
        }

        /// <summary>Gives the type arguments with which a type implements a generic interface, or null.</summary>
        public static Type[] ArgumentsOf(Type type, Type generic) =>
            new[] { type }.Concat(type.GetInterfaces())
                .FirstOrDefault(face => face.IsGenericType && face.GetGenericTypeDefinition() == generic)?.GetGenericArguments();
    }
}
