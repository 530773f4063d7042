#nullable enable
using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using UnityEngine;
using Weft;

/// <summary>Copy the Story folder beside this file to Assets/StreamingAssets, add this to an object, and press Play.</summary>
[RequireComponent(typeof(WeftPlayer))]
public sealed class Conversation : MonoBehaviour
{
    Story? story;
    string speaker = "";
    IReadOnlyList<Option> options = Array.Empty<Option>();

    void Awake()
    {
        var player = GetComponent<WeftPlayer>();
        player.Engine.Query("hour", PortType.Number, _ => DateTime.Now.Hour);
        player.Engine.HeldAction("row", Row, ("seconds", PortType.Number));
        player.Ready += game =>
        {
            game.LineShown += line =>
            {
                story = game.Story(line.Story);
                speaker = line.Speaker;
                options = Array.Empty<Option>();
            };
            game.ChoicesShown += menu => options = menu.Options;
            game.StoryEnded += _ => story = null;
        };
    }

    static Task Row(Call call) => Task.Delay(TimeSpan.FromSeconds(call["seconds"].Number), call.Cancelled);

    void OnGUI()
    {
        if (story == null) return;
        GUILayout.Label(speaker);
        GUILayout.Label(story.Typed());
        if (options.Count == 0 && GUILayout.Button("Next")) story.Advance();
        for (var i = 0; i < options.Count; i++)
        {
            GUI.enabled = options[i].Enabled;
            if (!GUILayout.Button(options[i].Text)) continue;
            options = Array.Empty<Option>();
            story.Pick(i);
        }
        GUI.enabled = true;
    }
}
