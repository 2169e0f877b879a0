TEA = {
    "name": "brew-tea",
    "summary": "Brew green, black or oolong tea. Use for steeping times and kettle temperatures.",
    "content": "Warm the teapot, then steep the leaves.",
}
BIKE = {
    "name": "fix-puncture",
    "summary": "Repair a bicycle puncture. Use when a tyre is flat or an inner tube leaks.",
    "content": "Lever off the tyre and patch the tube.",
    "resources": [{"path": "references/glue.md", "content": "Let the glue dry."}],
}

# More skills fit ASK_TEA than the default budget loads, so some are always offered.
MANY_TEAS = [
    {"name": f"brew-{way}-tea", "summary": TEA["summary"], "content": f"Steep it the {way} way."}
    for way in ["english", "chinese", "indian", "kenyan", "turkish"]
]

ASK_TEA = "how long do I steep oolong tea?"
ASK_BIKE = "my bicycle tyre has a puncture"


def names_of(reply):
    return [skill["name"] for skill in reply["selected"]]
