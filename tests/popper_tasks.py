"""Writes Popper folders for the tests."""


def write_task(folder, background, positives, negatives, bias):
    folder.mkdir(exist_ok=True)
    examples = [f"pos({atom})." for atom in positives] + [f"neg({atom})." for atom in negatives]
    for name, text in (("bk.pl", background), ("exs.pl", "\n".join(examples)), ("bias.pl", bias)):
        (folder / name).write_text(text + "\n", encoding="utf-8")
    return folder
