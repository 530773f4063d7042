#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Weft
{
    /// <summary>Sends requests to one native engine, has its questions answered on the way, and turns its errors into exceptions.</summary>
    sealed class Channel
    {
        const string Library = "libweft";

        [DllImport(Library)] static extern IntPtr weft_open(out uint engine);
        [DllImport(Library)] static extern IntPtr weft_close(uint engine);
        [DllImport(Library)] static extern IntPtr weft_adopt(uint engine);
        [DllImport(Library)] static extern IntPtr weft_send(uint engine, byte[] request, UIntPtr size, out UIntPtr replySize);
        [DllImport(Library)] static extern IntPtr weft_quick(uint engine, int op, double a, double b, double c, out UIntPtr replySize);

        readonly uint handle;
        readonly JsonReader reader = new JsonReader();
        int thread = Environment.CurrentManagedThreadId;
        int openQuestions;

        public WeftEngine Engine { get; }

        public Channel(WeftEngine engine)
        {
            Engine = engine;
            Check(weft_open(out handle));
        }

        ~Channel() => weft_close(handle);

        public void Close()
        {
            CheckThread();
            CheckIdle();
            weft_close(handle); // closing twice does nothing
            GC.SuppressFinalize(this);
        }

        public void Adopt()
        {
            CheckIdle();
            Check(weft_adopt(handle));
            thread = Environment.CurrentManagedThreadId;
        }

        /// <summary>A weft_error starts with its message and its code.</summary>
        static void Check(IntPtr error)
        {
            string Field(int i) => Marshal.PtrToStringAnsi(Marshal.ReadIntPtr(error, i * IntPtr.Size));
            if (error != IntPtr.Zero) throw new WeftException(Field(0), Field(1));
        }

        public void CheckThread()
        {
            if (thread != Environment.CurrentManagedThreadId) throw new WeftException("the engine belongs to another thread", "wrong_thread");
        }

        void CheckIdle()
        {
            if (openQuestions > 0) throw new WeftException("a verb is running", "busy");
        }

        /// <summary>Returns the number of a handle that a request names, which must be of this engine.</summary>
        public int Own(Channel of, int id) => of == this ? id : throw new WeftException("the handle is of another engine", "stale_handle");

        /// <summary>Returns a request that is open for its fields.</summary>
        public JsonWriter Begin(string op)
        {
            CheckThread();
            var request = new JsonWriter();
            request.Open('{');
            request.Key("op").Write(op);
            return request;
        }

        /// <summary>Returns a reader that stands at the result, or null if there is none. It must be read before the next request.</summary>
        public JsonReader? Send(JsonWriter request) => Finish(Exchange(request));

        public JsonReader? Quick(int op, double a, double b, double c)
        {
            CheckThread();
            return Finish(Take(weft_quick(handle, op, a, b, c, out var size), size));
        }

        bool Exchange(JsonWriter request)
        {
            request.Close('}');
            var bytes = Encoding.UTF8.GetBytes(request.ToString());
            return Take(weft_send(handle, bytes, (UIntPtr)bytes.Length, out var size), size);
        }

        /// <summary>Copies a reply out of the engine, and reports whether there is anything in it.</summary>
        bool Take(IntPtr reply, UIntPtr size)
        {
            if ((int)size == "{}".Length) return false;
            reader.Load(reply, (int)size);
            GC.KeepAlive(this); // or the finalizer could close the engine during the copy
            return true;
        }

        JsonReader? Finish(bool replied)
        {
            while (replied)
            {
                if (reader.IsCompactLine) return reader;
                reader.Open();
                var first = reader.Key();
                if (first == "result") return reader;
                reader.Rewind();
                if (first == "error")
                {
                    var failure = Codec.ReadReply(reader);
                    throw new WeftException(failure.Error, failure.Code, failure.Problems);
                }
                replied = Exchange(Answer());
            }
            return null;
        }

        /// <summary>The engine always gets an answer, or it would wait for ever.</summary>
        JsonWriter Answer()
        {
            openQuestions++;
            try
            {
                return Return(Engine.Answer(Codec.ReadReply(reader)));
            }
            catch (Exception thrown)
            {
                return Return(new Answer { Error = Reason(thrown) });
            }
            finally
            {
                openQuestions--;
            }
        }

        JsonWriter Return(Answer answer)
        {
            var request = Begin("engine.return");
            Codec.Write(request.Key("answer"), answer);
            return request;
        }

        public static string Reason(Exception thrown) => $"{thrown.GetType().Name}: {thrown.Message}";
    }
}
