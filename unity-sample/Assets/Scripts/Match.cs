using System;
using System.Linq;
using UnityEngine;
using UnityEngine.UI;

namespace Arena
{
    /// <summary>Saves, loads and restarts the fight, and says who won.</summary>
    public sealed class Match : MonoBehaviour
    {
        private const string Slot = "Arena";

        [Tooltip("The player first. Each has an Id, so that a loaded poison knows whose it is.")]
        [SerializeField] private Fighter[] fighters;

        [SerializeField] private Text banner;

        private string opening;

        private void Start()
        {
            if (!fighters.All(fighter => fighter.Combatant.IsSpawned))
            {
                banner.text = "Woundwork is not running. See the Console.";
                enabled = false;
                return;
            }
            opening = Save();
            foreach (Fighter fighter in fighters) fighter.Combatant.Died += _ => Announce("");
        }

        private void Update()
        {
            if (Input.GetKeyDown(KeyCode.R)) Load(opening, "");
            if (Input.GetKeyDown(KeyCode.F9) && PlayerPrefs.HasKey(Slot)) Load(PlayerPrefs.GetString(Slot), "Loaded");
            if (Input.GetKeyDown(KeyCode.F5))
            {
                PlayerPrefs.SetString(Slot, Save());
                Announce("Saved");
            }
        }

        private string Save() => JsonUtility.ToJson(new SavedMatch
        {
            states = fighters.Select(fighter => fighter.Combatant.Save()).ToArray(),
            positions = fighters.Select(fighter => fighter.transform.position).ToArray(),
        });

        private void Load(string json, string news)
        {
            SavedMatch saved = JsonUtility.FromJson<SavedMatch>(json);
            for (int i = 0; i < fighters.Length && i < saved.states.Length; i++)
            {
                fighters[i].Combatant.Load(saved.states[i]);
                fighters[i].Place(saved.positions[i]);
            }
            Announce(news);
        }

        private void Announce(string news)
        {
            bool hasWon = !fighters.Skip(1).Any(enemy => enemy.Combatant.IsAlive);
            banner.text = !fighters[0].Combatant.IsAlive ? "You died. Press R." : hasWon ? "You won. Press R." : news;
        }

        [Serializable]
        private struct SavedMatch
        {
            public string[] states;
            public Vector3[] positions;
        }
    }
}
