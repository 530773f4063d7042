#nullable enable
using System;
using System.Collections.Generic;

namespace Weft
{
    /// <summary>A request that the engine turned down. The game is as it was, unless the code is "engine_stopped".</summary>
    public sealed class WeftException : Exception
    {
        /// <summary>The kind of failure, such as "not_offered", "bad_save", "stale_handle" or "wrong_thread".</summary>
        public string Code { get; }

        /// <summary>The mistakes in content behind it.</summary>
        public IReadOnlyList<Problem> Problems { get; }

        internal WeftException(string message, string code, IReadOnlyList<Problem>? problems = null) : base(message)
        {
            Code = code;
            Problems = problems ?? Array.Empty<Problem>();
        }
    }
}
