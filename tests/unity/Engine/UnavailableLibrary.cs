using UnityEditor;
using Woundwork;
using Woundwork.Unity;

// xtask runs each of these with the library that it is about.

internal sealed class MissingLibrary : UnavailableLibrary
{
    public void GivesOneMessageThatNamesTheCommand() => GivesOneMessage("is missing");
}

internal sealed class OldLibrary : UnavailableLibrary
{
    public void GivesOneMessageThatNamesTheVersion() => GivesOneMessage("is version 0.0.7");
}

internal abstract class UnavailableLibrary : Play
{
    protected static void GivesOneMessage(string cause)
    {
        const string Command = "`cargo xtask install unity PROJECT`";
        Check.Throws<LibraryUnavailableException>(() => _ = new World(), cause, Command);
        Check.Throws<LibraryUnavailableException>(() => _ = new Rules("{}"), cause, Command);

        var project = new Project();
        project.Load(Project.Assets + "/Rules/arena.wwrules");
        Logged("warning", "was not checked", Command);

        project.Open(Project.Assets + "/Arena.unity");
        Combatant knight = Fighter("Knight");
        knight.TakeDamage(1);
        knight.ApplyStatus("poison");
        Check.Equal((null, false), (knight.Save(), knight.IsAlive));
        Wait(1);
        Logged("error", cause, Command);
        Editing.Choose("Window/Analysis/Woundwork Debugger");
        Check.Items("No world is running.", EditorTests.DrawDebugger());
    }
}
