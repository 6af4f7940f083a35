:- module(hypolog_collapse,
          [ collapses/3,                % +General, +Specific, -Substitution
            collapses/4,                % +General, +Specific, -Substitution, :Options
            literals_collapse/2         % +GeneralLiterals, +SpecificLiterals
          ]).
:- set_prolog_flag(optimise, true).
:- use_module(literals).
:- autoload(collapse_network, [groups_collapse/3]).

/** <module> Collapse, or theta-subsumption

General collapses into Specific if some substitution makes each of its literals
a literal of Specific, with the same sign. Then General entails Specific.
literals.pl says how clauses are written.

Small clauses without negation are matched by plain backtracking, which needs no set-up.
All others become a constraint network: see collapse_network.pl.
*/

:- meta_predicate collapses(+, +, -, :).

%!  collapses(+General, +Specific, -Substitution:list) is semidet.
%
%   Substitution holds `Variable = Term` for each variable of General. The two
%   clauses are taken apart even if they share variables, and neither is bound.
%
%       ?- collapses((p(X) :- q(X, Y)), (p(a) :- q(a, f(Z)), r(Z)), S).
%       S = [X=a, Y=f(Z)].

collapses(General, Specific, Substitution) :-
    collapse(General, Specific, Substitution, hypolog_collapse:[]).

%!  collapses(+General, +Specific, -Substitution:list, :Options) is semidet.
%
%   Options are:
%
%     - steps(+Count)
%       Throw `collapse_undecided` after trying about Count values.
%     - solver(:Goal)
%       Hand a hard problem to call(Goal, Domains, Tables, Constraints, Values).
%       hand_over/3 in collapse_solver.pl describes the arguments.

collapses(General, Specific, Substitution, Options) :-
    collapse(General, Specific, Substitution, Options).

collapse(General, Specific, Substitution, Options) :-
    copy_term_nat(General, Pattern),
    frozen_copy(Specific, Ground, Frozen),
    (   Ground = (Head :- Body),
        nonvar(Pattern),
        Pattern = (PatternHead :- PatternBody),
        \+ is_long_body(Body),
        \+ is_long_body(PatternBody),
        plain_atoms((Head, Body), [_|Atoms]),
        plain_atoms((PatternHead, PatternBody), [_|Patterns])
    ->  PatternHead = Head,
        all_among(Patterns, Atoms)
    ;   is_short_list(Ground),
        is_short_list(Pattern),
        all_plain(Ground),
        all_plain(Pattern)
    ->  all_among(Pattern, Ground)
    ;   clause_groups(Pattern, PatternGroups),
        clause_groups(Ground, Groups),
        groups_collapse(PatternGroups, Groups, Options)
    ),
    !,
    unifiable(General, Pattern, LastFirst),
    substitution(LastFirst, Frozen, [], Substitution).

substitution([], _, Substitution, Substitution).
substitution([Variable=Value|Bindings], Frozen, Later, Substitution) :-
    thawed(Frozen, Value, Term),
    substitution(Bindings, Frozen, [Variable=Term|Later], Substitution).

is_long_body((_, _, _, _, _, _, _)).

is_short_list(List) :-
    is_list(List),
    \+ is_long(List).

all_among([], _).
all_among([Pattern|Patterns], Atoms) :-
    Atoms = [Atom|Others],
    among(Others, Pattern, Atom),
    all_among(Patterns, Atoms).

among(_, Atom, Atom).
among([Next|Others], Atom, _) :-
    among(Others, Atom, Next).

%!  literals_collapse(+General:list, +Specific:list) is semidet.
%
%   Some substitution makes every term of General a term of Specific. Nothing is
%   bound. This is the cheapest test, for use inside a search: it takes the terms
%   as they are, so a head must be marked to keep it apart from the body.
%
%       ?- literals_collapse([head(p(X)), q(X, Y)], [head(p(A)), q(A, A)]).
%       true.

literals_collapse(General, Specific) :-
    \+ \+ ( copy_term(General, Pattern),
            term_variables(Specific, Variables),
            freeze_from(Variables, 1),
            (   (   is_long(General)
                ;   is_very_long(Specific)
                )
            ->  long_collapse(Pattern, Specific)
            ;   all_among(Pattern, Specific)
            )
          ).

is_long([_, _, _, _, _, _, _, _|_]).

is_very_long([_, _, _, _, _, _, _, _, _, _, _, _|_]).

long_collapse(Pattern, Ground) :-
    term_groups(Pattern, PatternGroups),
    term_groups(Ground, Groups),
    groups_collapse(PatternGroups, Groups, hypolog_collapse:[]).
