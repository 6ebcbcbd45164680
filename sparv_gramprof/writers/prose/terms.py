"""The report's technical terms, explained for the settings of a run."""

from sparv_gramprof.writers.prose.glossary import units
from sparv_gramprof.writers.prose.periods import Run


def terms(run: Run) -> dict[str, str]:
    """Return an explanation of each term that applies to a run."""
    settings = run["settings"]
    measured = "contexts are" if settings["method"] == "contextual" else "grammatical profile is"
    explanations = {
        "Rank": "The word's place in scores.tsv, where findings come first.",
        "Score": f"How different the word's {measured} before and after: 0 is no difference. "
        "It tells the size of a change, and not how sure that is. Compare scores only within this report.",
        "Share": "How much of its category the value had before the change, and after it. "
        "The column sorts by the size of that shift, up or down.",
        "Points": "Percentage points: a share that goes from 20% to 30% has shifted by +10 points.",
        "Over time": "A blue line is the share of what moved most, and a grey one is frequency.",
        "When": "The first period after the main change. The filters From and To go by it.",
        "Units": f"What is taken as independent evidence, which here is {units(run['unit'])}.",
    }
    if settings["labels"] == "test":
        explanations |= {
            "q": "The share of false alarms to expect among all words with this q or a lower one. "
            f"A word passes the test at {settings['alpha']:g} or below.",
            "95% interval": "The range of values that the data leave plausible, given how much texts differ.",
            "Own change": "The word moved beyond the drift of its whole word class.",
            "Frequency": "The factor by which the word became commoner or rarer.",
        }
    return explanations
