:- module(hypolog_prices,
          [ size_limit/3                % +Prices, +Positives, -Size
          ]).
:- set_prolog_flag(optimise, true).

/** <module> How large a clause may be, given what it covers

Whoever picks the rule set puts a weight on each positive example. A clause can
improve on the best program only if the weight that it covers pays for its size,
and specialising it can only lose weight.

    prices(Priceless, Planes, Rate, Allowance, Unit)

A clause that covers an example of the mask Priceless may have any size. Planes
holds a mask for each binary digit of the weights, the highest first. A weight W
pays for (W * Rate + Allowance) // Unit literals.
*/

%!  size_limit(+Prices, +Positives, -Size) is det.
%
%   No clause larger than Size is wanted that covers only examples of the mask
%   Positives.

size_limit(prices(Priceless, Planes, Rate, Allowance, Unit), Positives, Size) :-
    (   Positives == 0
    ->  Size = 0
    ;   Positives /\ Priceless =\= 0
    ->  Size = 0xffff
    ;   weight(Planes, Positives, 0, Weight),
        Size is (Weight * Rate + Allowance) // Unit
    ).

weight([], _, Weight, Weight).
weight([Plane|Planes], Positives, Weight0, Weight) :-
    Weight1 is 2 * Weight0 + popcount(Plane /\ Positives),
    weight(Planes, Positives, Weight1, Weight).
