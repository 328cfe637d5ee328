"""Time discrim beside scikit-learn, statsmodels and R, on shapes drawn from a seed.

With WORDS, only the cases whose names hold them all are run. R takes part if it is installed.
"""

import argparse
from statistics import geometric_mean

from cases import draw
from race import Race


def duration(seconds):
    count, unit = (seconds, "s") if seconds >= 0.9995 else (seconds * 1000, "ms")
    return f"{count:.3g}\N{NO-BREAK SPACE}{unit}"


def is_in_mean(case, peer):
    """Not where discrim does a smaller job: on wide data, or by a shortcut that the peer lacks."""
    has_shortcut = case.method == "knn" or (peer == "R" and case.method != "logistic")
    return case.method != "shrunk lda" and (case.operation != "leave-one-out" or has_shortcut)


def main(cases):
    print("| Case | discrim | Fastest peer | Its time | Ratio |\n|:--|--:|:--|--:|--:|")
    ratios, in_mean, notes = {}, [], []
    for case in cases:
        race = Race(case)
        ours, (times, differing) = race.time_ours(), race.time_peers()
        if differing:
            notes.append(f"{case}: not timed, for a different answer: {', '.join(differing)}.")
        if not times:
            print(
                f"| {case} | {duration(ours)} | {'none agrees' if differing else 'needs R'} | | |",
                flush=True,
            )
            continue
        peer = min(times, key=times.get)
        ratio = ratios[case] = times[peer] / ours
        in_mean += [ratio] * is_in_mean(case, peer)
        name = f"{'' if is_in_mean(case, peer) else '† '}{case}"
        print(
            f"| {name} | {duration(ours)} | {peer} | {duration(times[peer])} | {ratio:,.1f} |",
            flush=True,
        )
        if ratio < 2:
            floor, seconds = race.floor()
            distance = f"{ours / seconds:,.1f} times as long as {floor} ({duration(seconds)})"
            notes.append(f"{case}: ratio {ratio:.2f}; {distance}.")
    if in_mean:
        worst, mean = min(ratios, key=ratios.get), geometric_mean(in_mean)
        print(f"\nThe geometric mean of the {len(in_mean)} ratios without a dagger is {mean:.1f}.")
        print(f"Of all {len(ratios)}, {sum(r < 2 for r in ratios.values())} are under 2.")
        print(f"The worst is {ratios[worst]:.2f}, for {worst}.\n")
    print(*(f"- {note}" for note in notes), sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("words", nargs="*")
    options = parser.parse_args()
    main(case for case in draw(options.seed) if all(word in str(case) for word in options.words))
