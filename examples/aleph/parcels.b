% Which parcels must be packed by hand?

:- set(clauselength, 4).
:- set(i, 2).

:- modeh(1, by_hand(+parcel)).
:- modeb(*, holds(+parcel, -item)).
:- modeb(1, made_of(+item, #material)).
:- modeb(1, heavy(+item)).
:- modeb(1, boxed(+item)).

:- determination(by_hand/1, holds/2).
:- determination(by_hand/1, made_of/2).
:- determination(by_hand/1, heavy/1).
:- determination(by_hand/1, boxed/1).

holds(p1, vase).    holds(p1, spoon).
holds(p2, mirror).
holds(p3, carafe).  holds(p3, anvil).
holds(p4, bulb).    holds(p4, anvil).
holds(p5, stool).
holds(p6, lens).    holds(p6, spoon).

made_of(vase, glass).   made_of(mirror, glass).  made_of(carafe, glass).
made_of(bulb, glass).   made_of(lens, glass).
made_of(spoon, steel).  made_of(anvil, steel).   made_of(stool, wood).

heavy(Item) :- grams(Item, Grams), Grams >= 1000.

grams(vase, 1200).  grams(mirror, 4000).  grams(carafe, 1100).  grams(bulb, 30).
grams(lens, 80).    grams(spoon, 40).     grams(anvil, 9000).   grams(stool, 3000).

boxed(vase).  boxed(bulb).  boxed(stool).
