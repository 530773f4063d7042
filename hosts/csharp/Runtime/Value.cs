#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Weft
{
    public enum ValueKind { Null, Bool, Number, Text, List, Object }

    /// <summary>A script's value, which never changes. The default is null. Reading it as another kind gives that kind's zero.</summary>
    public readonly struct Value
    {
        readonly double number;
        readonly long integer;
        readonly object? contents;

        public ValueKind Kind { get; }

        Value(ValueKind kind, double number = 0, long integer = 0, object? contents = null)
        {
            Kind = kind;
            this.number = number;
            this.integer = integer;
            this.contents = contents;
        }

        public static implicit operator Value(bool b) => new Value(ValueKind.Bool, b ? 1 : 0, b ? 1 : 0);
        public static implicit operator Value(long n) => new Value(ValueKind.Number, n, n);
        public static implicit operator Value(double n) => new Value(ValueKind.Number, n, Math.Abs(n) < long.MaxValue ? (long)n : 0);
        public static implicit operator Value(string? text) => text == null ? default : new Value(ValueKind.Text, contents: text);

        public static Value List(params Value[] items) => List((IEnumerable<Value>)items);
        public static Value List(IEnumerable<Value> items) => new Value(ValueKind.List, contents: items.ToArray());

        public static Value Object(params (string Name, Value Value)[] members) =>
            Object(members.Select(member => new KeyValuePair<string, Value>(member.Name, member.Value)));

        public static Value Object(IEnumerable<KeyValuePair<string, Value>> members) => new Value(ValueKind.Object, contents: members.ToArray());

        public bool IsNull => Kind == ValueKind.Null;
        public bool Bool => number != 0;
        public double Number => number;

        /// <summary>The number without its fraction, with every digit of a 64-bit one.</summary>
        public long Integer => integer;

        public string Text => contents as string ?? "";
        public IReadOnlyList<Value> Items => contents as Value[] ?? Array.Empty<Value>();

        public IReadOnlyList<KeyValuePair<string, Value>> Members =>
            contents as KeyValuePair<string, Value>[] ?? Array.Empty<KeyValuePair<string, Value>>();

        /// <summary>An item of a list, or null.</summary>
        public Value this[int index] => index >= 0 && index < Items.Count ? Items[index] : default;

        /// <summary>A member of an object, or null.</summary>
        public Value this[string name]
        {
            get
            {
                var members = Members;
                for (var i = 0; i < members.Count; i++)
                {
                    if (members[i].Key == name) return members[i].Value;
                }
                return default;
            }
        }

        /// <summary>Returns the value as JSON.</summary>
        public override string ToString()
        {
            var writer = new JsonWriter();
            writer.Write(this);
            return writer.ToString();
        }
    }
}
