:- use_module(library(plunit)).
:- use_module(library(hypolog/diagnosis)).

:- begin_tests(diagnosis).

%   A tree of Size nodes with up to Branching premises each. A goal is goal(Number, Truth).
tree(Size, Branching, First, node(goal(First, _), clause, Premises)) :-
    Rest is Size - 1,
    Next is First + 1,
    forest(Rest, Branching, Branching, Next, Premises).

forest(0, _, _, _, []) :-
    !.
forest(Size, Room, Branching, First, [Tree|Trees]) :-
    ( Room =:= 1 -> Own = Size ; random_between(1, Size, Own) ),
    tree(Own, Branching, First, Tree),
    Rest is Size - Own,
    Less is Room - 1,
    Next is First + Own,
    forest(Rest, Less, Branching, Next, Trees).

%   The nodes numbered Faults are false, and so is all that rests on them.
plant(Faults, node(goal(Number, Truth), _, Premises)) :-
    maplist(plant(Faults), Premises),
    ( ( memberchk(Number, Faults) ; memberchk(node(goal(_, false), _, _), Premises) ) -> Truth = false ; Truth = true ).

faulty_tree(Size, Branching, Count, Tree, Faults) :-
    tree(Size, Branching, 1, Tree),
    findall(Fault, ( between(1, Count, _), random_between(1, Size, Fault) ), Faults),
    plant(Faults, Tree).

counted(Counter, goal(_, Truth), Truth) :-
    arg(1, Counter, Count),
    Next is Count + 1,
    nb_setarg(1, Counter, Next).

unsure(goal(Number, Truth), Verdict) :-
    ( Number mod 3 =:= 0 -> Verdict = unknown ; Verdict = Truth ).

all_known(goal(_, Truth), Truth).

test(questions_are_logarithmic,
     [ setup(set_random(seed(1))),
       forall(( member(Size, [1, 2, 10, 100, 2000]), between(1, 4, Branching), member(Count, [1, 3]) ))
     ]) :-
    forall(between(1, 5, _),
           ( faulty_tree(Size, Branching, Count, Tree, Faults),
             duplicate_term(count(0), Counter),
             false_clause(Tree, counted(Counter), node(goal(Number, false), _, Premises), []),
             memberchk(Number, Faults),
             \+ memberchk(node(goal(_, false), _, _), Premises),
             arg(1, Counter, Questions),
             Questions =< 1 + log(Size) / log(1 + 1 / Branching)
           )).

test(the_fault_is_the_culprit_or_in_doubt, setup(set_random(seed(2)))) :-
    forall(between(1, 200, _),
           ( faulty_tree(40, 3, 1, Tree, [Fault]),
             false_clause(Tree, unsure, Culprit, Doubts),
             memberchk(node(goal(Fault, _), _, _), [Culprit|Doubts])
           )).

test(what_is_known_is_not_asked, [setup(set_random(seed(3))), Number-Counter == Fault-count(0)]) :-
    faulty_tree(100, 3, 1, Tree, [Fault]),
    Counter = count(0),
    false_clause(Tree, counted(Counter), node(goal(Number, _), _, _), _, [known(all_known)]).

:- end_tests(diagnosis).
