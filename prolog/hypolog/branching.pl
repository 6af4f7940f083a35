:- module(hypolog_branching,
          [ branches/4                  % +Round, +Node, +Detours, -Branches
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(bindings).
:- use_module(candidates).
:- use_module(choices).
:- use_module(dues).
:- use_module(language).
:- use_module(refinement).
:- use_module(scouting).
:- autoload(joining, [joining_choices/4, openers_first/2]).
:- set_prolog_flag(optimise, true).

/** <module> A few literals, one of which every wanted clause must have

A clause that covers a negative example does so by some binding, the _witness_.
A consistent refinement has a literal that is false of the witness, or one that
_opens_ the way to more literals by binding a variable. A due (dues.pl)
likewise calls for one of a few literals. The search
branches on the smallest such set, and leaves the other literals for later.
*/

%!  branches(+Round, +Node, +Detours, -Branches) is det.
%
%   Branches are the choices of Node (search.pl) to try, in order, each as
%   DetoursLeft-Choice. Unless Detours is `any`, scouting.pl picks them.

branches(Round, Node, Detours, Branches) :-
    Node = node(Draft, Cover, _, Debts, Groups0),
    usable_groups(Groups0, Draft, Groups, All, Openers),
    (   All == []
    ->  Branches = []
    ;   _{parts: true, joined: false, language: Language} :< Round,
        get_dict(waits, Language, true)
    ->  joining_choices(Round, Draft, All, Needed),
        dues(Round, Draft, Cover, Debts, Due),
        smallest_set(Due, true, Draft, All, Needed, Smallest),
        in_order(Smallest, Round, Ranked),
        openers_first(Ranked, Choices),
        promising(Choices, Round, Cover, Detours, Branches)
    ;   get_dict(negatives, Round, Negatives),
        Covered is Cover /\ Negatives,
        get_dict(language, Round, Language),
        (   Detours == any,
            Covered =\= 0,
            get_dict(parts, Round, false)
        ->  killers(Round, Node, Groups, Covered, Killers),
            append(Killers, Openers, Needed)
        ;   Needed = All
        ),
        dues(Round, Draft, Cover, Debts, Due),
        % A scout avoids literals with many answers, so it needs every way round them.
        ( Detours == any -> get_dict(waits, Language, Waits) ; Waits = true ),
        smallest_set(Due, Waits, Draft, All, Needed, Smallest),
        in_order(Smallest, Round, Choices),
        promising(Choices, Round, Cover, Detours, Branches)
    ).

%   Groups keep the tests that can be called now; All has the Openers too.
usable_groups([], _, [], [], []).
usable_groups([group(Scope, Shelf, Choices)|Groups0], Draft, Groups, All, Openers) :-
    usable(Choices, Draft, Tests, All, MoreAll, Openers, MoreOpeners),
    ( Tests == [] -> Groups = More ; Groups = [group(Scope, Shelf, Tests)|More] ),
    usable_groups(Groups0, Draft, More, MoreAll, MoreOpeners).

usable([], _, [], All, All, Openers, Openers).
usable([Choice|Choices], Draft, Tests, All, AllTail, Openers, OpenersTail) :-
    Choice = choice(_, _, Template, _, _, Done),
    (   var(Done),
        callable_now(Draft, Template)
    ->  All = [Choice|All1],
        (   opens(Draft, Template)
        ->  Openers = [Choice|Openers1], Tests = Tests1
        ;   Tests = [Choice|Tests1], Openers = Openers1
        )
    ;   All = All1, Openers = Openers1, Tests = Tests1
    ),
    usable(Choices, Draft, Tests1, All1, AllTail, Openers1, OpenersTail).

opens(Draft, Template) :-
    ( Template = template([_|_], _, _, _) -> true ; enables(Draft, Template) ).

smallest_set([], _, _, _, Smallest, Smallest).
smallest_set([Variables|Due], Waits, Draft, All, Best0, Smallest) :-
    touching(All, Variables, Waits, Draft, Touching),
    breadth(Touching, 0, Breadth),
    breadth(Best0, 0, Breadth0),
    ( Breadth < Breadth0 -> Best = Touching ; Best = Best0 ),
    smallest_set(Due, Waits, Draft, All, Best, Smallest).

%   Where literals need inputs, the one with Variables may wait for any opener.
touching([], _, _, _, []).
touching([Choice|Choices], Variables, Waits, Draft, Touching) :-
    Choice = choice(_, lit(_, Arguments), Template, _, _, _),
    variable_mask(Arguments, Mask),
    (   ( Mask /\ Variables =\= 0 ; Waits == true, opens(Draft, Template) )
    ->  Touching = [Choice|More]
    ;   Touching = More
    ),
    touching(Choices, Variables, Waits, Draft, More).

%   New variables lead to far more clauses than a test does.
breadth([], Breadth, Breadth).
breadth([choice(_, _, template(NewTypes, _, _, _), _, _, _)|Choices], Breadth0, Breadth) :-
    ( NewTypes == [] -> Breadth1 is Breadth0 + 1 ; Breadth1 is Breadth0 + 4 ),
    breadth(Choices, Breadth1, Breadth).

%   Tests first. Openers with few answers come early, so that the costly ones
%   are left with the least to combine with.
in_order(Choices, Round, Ordered) :-
    get_dict(positives, Round, Positives),
    ranked(Choices, Round, Positives, Ranked),
    keysort(Ranked, Sorted),
    pairs_values(Sorted, Ordered).

ranked([], _, _, []).
ranked([Choice|Choices], Round, Positives, [Rank-Choice|Ranked]) :-
    Choice = choice(_, _, template(NewTypes, _, _, Linked), Cover, _, _),
    (   NewTypes == []
    ->  Order is popcount(Cover /\ \Positives) / popcount(Cover /\ Positives),
        Rank = rank(0, Order)
    ;   choice_answers(Round, Choice, Answers),
        ( Linked == true -> Rank = rank(1, Answers) ; Rank = rank(2, Answers) )
    ),
    ranked(Choices, Round, Positives, Ranked).


                 /*******************************
                 *          THE WITNESS         *
                 *******************************/

%   Killers are the tests that are false of a witness that passes most of them.
killers(_, _, [], _, []) :-
    !.
killers(Round, node(_, _, Bindings, _, _), Groups, Covered, Killers) :-
    hardest_examples(Groups, Covered, Hardest),
    Example is lsb(Hardest),
    get_dict(language, Round, Language),
    get_dict(sample, Round, Sample),
    Probe = probe(Language, Sample, Example),
    binding_steps(Bindings, Steps),
    witness(Steps, Groups, Probe, [], Witness),
    false_tests(Groups, Witness, Probe, Killers).

hardest_examples([], Hardest, Hardest).
hardest_examples([group(_, _, Tests)|Groups], Examples0, Hardest) :-
    survivors(Tests, Examples0, Examples),
    hardest_examples(Groups, Examples, Hardest).

survivors([], Examples, Examples).
survivors([choice(_, _, _, Cover, _, _)|Tests], Examples0, Examples) :-
    Left is Examples0 /\ Cover,
    ( Left == 0 -> survivors(Tests, Examples0, Examples) ; survivors(Tests, Left, Examples) ).

%   A witness is a list of Variable-Object pairs.
witness([], _, _, Witness, Witness).
witness([Step|Steps], Groups, Probe, Binding0, Witness) :-
    Probe = probe(_, _, Example),
    step_bindings(Step, Example, 12, Binding0, Extensions),
    sturdiest(Groups, Extensions, Binding0, Probe, Binding),
    witness(Steps, Groups, Probe, Binding, Witness).

sturdiest(Groups, [Binding|Others], _, _, Binding) :-
    ( Groups == [] ; Others == [] ),
    !.
sturdiest([group(Scope, Shelf, Tests)|Groups], Bindings0, Earlier, Probe, Binding) :-
    (   \+ objects(Scope, Earlier, _),
        test_entries(Tests, 0, Entries),
        scored(Bindings0, Scope, Shelf, Entries, Probe, Scored)
    ->  sort(1, @>=, Scored, [Best-_|_]),
        findall(Kept, member(Best-Kept, Scored), Bindings)
    ;   Bindings = Bindings0
    ),
    sturdiest(Groups, Bindings, Earlier, Probe, Binding).

test_entries([], Entries, Entries).
test_entries([choice(Index, _, _, _, _, _)|Tests], Entries0, Entries) :-
    Entries1 is Entries0 \/ 1 << Index,
    test_entries(Tests, Entries1, Entries).

%   Fails if Scope has a variable that is not bound yet.
scored([], _, _, _, _, []).
scored([Binding|Bindings], Scope, Shelf, Entries, Probe, [Score-Binding|Scored]) :-
    passed(Scope, Shelf, Binding, Probe, Passed),
    Score is popcount(Passed /\ Entries),
    scored(Bindings, Scope, Shelf, Entries, Probe, Scored).

passed(Scope, Shelf, Binding, probe(Language, Sample, Example), Passed) :-
    objects(Scope, Binding, Objects),
    true_entries(Language, Sample, Shelf, Objects, Example, Passed).

objects([], _, []).
objects([Variable|Scope], Binding, [Object|Objects]) :-
    memberchk(Variable-Object, Binding),
    objects(Scope, Binding, Objects).

false_tests([], _, _, []).
false_tests([group(Scope, Shelf, Tests)|Groups], Witness, Probe, Killers) :-
    passed(Scope, Shelf, Witness, Probe, Passed),
    not_among(Tests, Passed, Killers, More),
    false_tests(Groups, Witness, Probe, More).

not_among([], _, Killers, Killers).
not_among([Test|Tests], Passed, Killers, Tail) :-
    arg(1, Test, Index),
    ( getbit(Passed, Index) =:= 1 -> Killers = More ; Killers = [Test|More] ),
    not_among(Tests, Passed, More, Tail).
