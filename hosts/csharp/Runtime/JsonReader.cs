#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Runtime.InteropServices;
using System.Text;

namespace Weft
{
    /// <summary>Reads the engine's replies. They are valid JSON with no spaces, so it checks nothing but depth.</summary>
    sealed class JsonReader
    {
        const int Deepest = 1024, UsualSize = 4096, LongestWord = 16;

        readonly string?[] words = new string?[1024]; // short strings that were read before, by hash: keys, kinds and speakers
        byte[] bytes = new byte[UsualSize];
        int at, size;

        public void Load(IntPtr reply, int size)
        {
            if (size > bytes.Length || bytes.Length > UsualSize) bytes = new byte[Math.Max(size, UsualSize)];
            Marshal.Copy(reply, bytes, 0, size);
            at = 0;
            this.size = size;
        }

        /// <summary>The reply is no JSON, but a plain line's fields, each after a zero byte. See internal/host/compact.go.</summary>
        public bool IsCompactLine => bytes[0] == 0;

        public WeftEvent ReadCompactLine()
        {
            var story = 0;
            for (at = 1; bytes[at] != 0; at++) story = 10 * story + bytes[at] - '0';
            var line = new WeftEvent { Kind = EventKind.Line, Story = story, Script = Field(), Node = Field(), Speaker = Field(), Character = Field() };
            line.Text = Encoding.UTF8.GetString(bytes, at + 1, size - at - 1);
            return line;
        }

        string Field()
        {
            var start = ++at;
            while (bytes[at] != 0) at++;
            return Word(start, at - start);
        }

        public void Rewind() => at = 0;

        /// <summary>Steps over an opening bracket.</summary>
        public void Open() => at++;

        /// <summary>Reports whether the open list or object has another item, and otherwise steps out of it.</summary>
        public bool More()
        {
            var next = bytes[at];
            var ends = next == '}' || next == ']';
            if (ends || next == ',') at++;
            return !ends;
        }

        public string Key()
        {
            var key = ReadString();
            at++;
            return key;
        }

        public string ReadString()
        {
            var start = ++at;
            var end = start;
            while (bytes[end] != '"' && bytes[end] != '\\') end++;
            if (bytes[end] == '\\') return ReadEscaped();
            at = end + 1;
            return end - start <= LongestWord ? Word(start, end - start) : Encoding.UTF8.GetString(bytes, start, end - start);
        }

        string Word(int start, int length)
        {
            var hash = 0;
            for (var i = 0; i < length; i++) hash = unchecked(hash * 31 + bytes[start + i]);
            ref var word = ref words[hash & (words.Length - 1)];
            var same = word != null && word.Length == length;
            for (var i = 0; same && i < length; i++) same = bytes[start + i] < 0x80 && word![i] == bytes[start + i];
            if (!same) word = Encoding.UTF8.GetString(bytes, start, length);
            return word!;
        }

        string ReadEscaped()
        {
            var text = new StringBuilder();
            while (true)
            {
                var start = at;
                while (bytes[at] != '"' && bytes[at] != '\\') at++;
                text.Append(Encoding.UTF8.GetString(bytes, start, at - start));
                if (bytes[at++] == '"') return text.ToString();
                text.Append(Unescape((char)bytes[at++]));
            }
        }

        char Unescape(char letter)
        {
            var known = "bfnrt".IndexOf(letter);
            if (known >= 0) return "\b\f\n\r\t"[known];
            if (letter != 'u') return letter;
            at += 4;
            return (char)Convert.ToInt32(Encoding.ASCII.GetString(bytes, at - 4, 4), 16);
        }

        public bool ReadBool() => ReadValue().Bool;
        public int ReadInt() => (int)ReadValue().Integer;
        public long ReadLong() => ReadValue().Integer;
        public double ReadDouble() => ReadValue().Number;

        public List<T> ReadList<T>(Func<JsonReader, T> read)
        {
            var items = new List<T>();
            for (Open(); More();) items.Add(read(this));
            return items;
        }

        public Value ReadValue(int depth = 0)
        {
            if (depth > Deepest) throw new WeftException("the value nests too deep", "limit");
            switch ((char)bytes[at])
            {
                case '"':
                    return ReadString();
                case 't':
                    at += "true".Length;
                    return true;
                case 'f':
                    at += "false".Length;
                    return false;
                case 'n':
                    at += "null".Length;
                    return default;
                case '[':
                    return ReadItems(depth + 1);
                case '{':
                    return ReadMembers(depth + 1);
                default:
                    return ReadNumber();
            }
        }

        Value ReadItems(int depth)
        {
            var items = new List<Value>();
            for (Open(); More();) items.Add(ReadValue(depth));
            return Value.List(items);
        }

        Value ReadMembers(int depth)
        {
            var members = new List<KeyValuePair<string, Value>>();
            for (Open(); More();) members.Add(new KeyValuePair<string, Value>(Key(), ReadValue(depth)));
            return Value.Object(members);
        }

        Value ReadNumber()
        {
            const int surelyFits = 18; // digits, in a long
            var start = at;
            long whole = 0;
            for (; bytes[at] >= '0' && bytes[at] <= '9'; at++) whole = unchecked(whole * 10 + bytes[at] - '0');
            var digits = at - start;
            while (bytes[at] != ',' && bytes[at] != '}' && bytes[at] != ']') at++;
            if (at - start == digits && digits <= surelyFits) return whole;
            var written = Encoding.ASCII.GetString(bytes, start, at - start);
            if (long.TryParse(written, NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out whole)) return whole;
            return double.Parse(written, NumberStyles.Float, CultureInfo.InvariantCulture);
        }
    }
}
