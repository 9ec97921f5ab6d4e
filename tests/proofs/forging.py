"""Changing a proof at random."""

import copy


def mutated(original, names, chance):
    changed = copy.deepcopy(original)
    lines = changed["claims"]
    for _ in range(chance.randint(1, 2)):
        line, kind = chance.choice(lines), chance.randrange(7)
        if kind == 0:
            line[0] = chance.randrange(len(lines) + 1)
        elif kind <= 2:
            line[kind] = chance.choice(names)
        elif kind == 3:
            line[3] = line[3] and chance.choice([line[3] + 1, line[3] - 1, None])
        elif kind == 4:
            line += chance.choice(lines)[4:]
        elif kind == 5:
            lines.append([chance.randrange(len(lines)), *line[1:]])
        else:  # A forger raises the bound, and every claim to match.
            changed["lower"] += 1
            for each in lines:
                each[3] = each[3] and each[3] + 1
    return changed
