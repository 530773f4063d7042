#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Weft
{
    /// <summary>Writes JSON, and puts in the commas. .NET Standard has no JSON of its own, and a Unity package should bring none.</summary>
    sealed class JsonWriter
    {
        const int Deepest = 500;

        readonly StringBuilder text = new StringBuilder();
        int depth;
        bool more;

        public override string ToString() => text.ToString();

        StringBuilder Item()
        {
            if (more) text.Append(',');
            more = true;
            return text;
        }

        public JsonWriter Key(string name)
        {
            Write(name);
            text.Append(':');
            more = false;
            return this;
        }

        public void Open(char bracket)
        {
            if (++depth > Deepest) throw new WeftException("the value nests too deep", "limit");
            Item().Append(bracket);
            more = false;
        }

        public void Close(char bracket)
        {
            depth--;
            text.Append(bracket);
            more = true;
        }

        public void Write(bool b) => Item().Append(b ? "true" : "false");
        public void Write(long n) => Item().Append(n.ToString(CultureInfo.InvariantCulture));
        public void Write(double n) => Item().Append(double.IsNaN(n) || double.IsInfinity(n) ? "null" : n.ToString("R", CultureInfo.InvariantCulture));
        public void Write(byte[]? bytes) => Write(Convert.ToBase64String(bytes ?? Array.Empty<byte>()));

        public void Write(string? s)
        {
            Item().Append('"');
            foreach (var c in s ?? "")
            {
                if (c == '"' || c == '\\') text.Append('\\').Append(c);
                else if (c < ' ') text.Append("\\u").Append(((int)c).ToString("x4"));
                else text.Append(c);
            }
            text.Append('"');
        }

        public void Write<T>(IEnumerable<T>? items, Action<JsonWriter, T> write)
        {
            Open('[');
            foreach (var item in items ?? Array.Empty<T>()) write(this, item);
            Close(']');
        }

        public void Write(Value v)
        {
            switch (v.Kind)
            {
                case ValueKind.Bool:
                    Write(v.Bool);
                    break;
                case ValueKind.Number when v.Integer == v.Number:
                    Write(v.Integer);
                    break;
                case ValueKind.Number:
                    Write(v.Number);
                    break;
                case ValueKind.Text:
                    Write(v.Text);
                    break;
                case ValueKind.List:
                    Write(v.Items, (w, item) => w.Write(item));
                    break;
                case ValueKind.Object:
                    Open('{');
                    foreach (var member in v.Members) Key(member.Key).Write(member.Value);
                    Close('}');
                    break;
                default:
                    Item().Append("null");
                    break;
            }
        }
    }
}
