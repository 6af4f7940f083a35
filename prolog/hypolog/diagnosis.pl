:- module(hypolog_diagnosis,
          [ false_clause/4,             % +Tree, :Ask, -Culprit, -Doubts
            false_clause/5              % +Tree, :Ask, -Culprit, -Doubts, :Options
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(option), [meta_options/3, option/3]).

/** <module> The false clause in a proof of a false goal

Some node of such a proof is false although its premises are true, and so its
clause is false. Shapiro's divide and query finds one by asking about the node
that best halves the suspects. With at most b premises to a clause, each answer
clears at least one suspect in b+1, so a proof of n nodes takes O(b log n)
questions.

The suspects are a tree of suspect(Weight, Status, Node, Below). Status is
`open` or `unknown`, Weight counts the open nodes, and Below has the heaviest
first.
*/

:- meta_predicate
    false_clause(+, 2, -, -),
    false_clause(+, 2, -, -, :).

%!  false_clause(+Tree, :Ask, -Culprit, -Doubts) is det.
%!  false_clause(+Tree, :Ask, -Culprit, -Doubts, :Options) is det.
%
%   Tree is a proof_tree/3 of a false goal. Culprit is a false node in it, none
%   of whose premises is false. call(Ask, Goal, Verdict) gives `true`, `false` or
%   `unknown`, and may bind variables of Goal to make it false. Doubts are the
%   nodes under Culprit that were `unknown`: if there are any, the fault may lie
%   with one of those. Only premises that are nodes are examined. Options:
%
%     - known(Known): call(Known, Goal, Verdict) gives, without asking, what is
%       already known, and otherwise fails. It saves questions.

false_clause(Tree, Ask, Culprit, Doubts) :-
    false_clause(Tree, Ask, Culprit, Doubts, []).

false_clause(Tree, Ask, Culprit, Doubts, Qualified) :-
    meta_options(==(known), Qualified, Options),
    option(known(Known), Options, nothing_known),
    Tree = node(_, _, Premises),
    suspects(Premises, Known, Found),
    (   Found = false(Node, Suspects)
    ->  true
    ;   Found = open(Suspects),
        Node = Tree
    ),
    narrow(Node, Suspects, Ask, Culprit, Doubts).

nothing_known(_, _) :-
    fail.

%   Found is open(Suspects), or false(Node, Suspects) for a lowest node that is
%   known to be false.
suspects(Premises, Known, Found) :-
    suspects(Premises, Known, [], Found).

suspects([], _, Suspects, open(Sorted)) :-
    sort(1, @>=, Suspects, Sorted).
suspects([Premise|Premises], Known, Suspects, Found) :-
    (   Premise = node(Goal, _, Under),
        ( call(Known, Goal, Verdict) -> Verdict \== true ; Verdict = open )
    ->  suspects(Under, Known, Inner),
        (   Inner = false(_, _)
        ->  Found = Inner
        ;   Inner = open(Below),
            (   Verdict == false
            ->  Found = false(Premise, Below)
            ;   ( Verdict == open -> Own = 1 ; Own = 0 ),
                foldl(add_weight, Below, Own, Weight),
                suspects(Premises, Known, [suspect(Weight, Verdict, Premise, Below)|Suspects], Found)
            )
        )
    ;   suspects(Premises, Known, Suspects, Found)
    ).

add_weight(suspect(Weight, _, _, _), Sum0, Sum) :-
    Sum is Sum0 + Weight.

narrow(False, Suspects, Ask, Culprit, Doubts) :-
    foldl(add_weight, Suspects, 0, Weight),
    narrow(Weight, False, Suspects, Ask, Culprit, Doubts).

narrow(0, Culprit, Suspects, _, Culprit, Doubts) :-
    !,
    foldl(doubts, Suspects, Doubts, []).
narrow(Weight, False, Suspects, Ask, Culprit, Doubts) :-
    Size is Weight + 1,
    ask_in_middle(Suspects, Size, Ask, Outcome),
    (   Outcome = false(Node, Below)
    ->  narrow(Node, Below, Ask, Culprit, Doubts)
    ;   Outcome = cleared(Count, Left),
        Rest is Weight - Count,
        narrow(Rest, False, Left, Ask, Culprit, Doubts)
    ).

doubts(suspect(_, _, Node, Below), [Node|Doubts], Rest) :-
    foldl(doubts, Below, Doubts, Rest).

%   Follows the heaviest suspects down while that divides Size more evenly.
%   Outcome is false(Node, Below) or cleared(Count, Suspects).
ask_in_middle([suspect(Weight, Status, Node, Below)|Others], Size, Ask, Outcome) :-
    (   (   Status == unknown
        ;   Below = [suspect(Lower, _, _, _)|_],
            Lower > 0,
            abs(2 * Lower - Size) =< abs(2 * Weight - Size)
        )
    ->  ask_in_middle(Below, Size, Ask, Inner),
        (   Inner = cleared(Count, Left)
        ->  lighter(Count, suspect(Weight, Status, Node, Left), Others, Outcome)
        ;   Outcome = Inner
        )
    ;   Node = node(Goal, _, _),
        once(call(Ask, Goal, Verdict)),
        (   Verdict == true
        ->  Outcome = cleared(Weight, Others)
        ;   Verdict == false
        ->  Outcome = false(Node, Below)
        ;   lighter(1, suspect(Weight, unknown, Node, Below), Others, Outcome)
        )
    ).

lighter(Count, suspect(Weight0, Status, Node, Below), Others, cleared(Count, Suspects)) :-
    Weight is Weight0 - Count,
    insert(Others, suspect(Weight, Status, Node, Below), Suspects).

insert(Suspects, Suspect, Inserted) :-
    arg(1, Suspect, Weight),
    (   Suspects = [First|Rest],
        arg(1, First, Heavier),
        Heavier > Weight
    ->  Inserted = [First|More],
        insert(Rest, Suspect, More)
    ;   Inserted = [Suspect|Suspects]
    ).
