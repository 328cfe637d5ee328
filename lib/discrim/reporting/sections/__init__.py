"""The report's contents. Each step yields sentences, tables and figures, or is refused alone."""

from . import cases, data, errors, groups, rule

CONTENTS = {
    "In brief": [data.task, errors.in_brief, errors.on_validation],
    "The data": [data.sample, data.picture],
    "The rule": [rule.method, rule.stakes, rule.weights],
    "Error rates": [errors.overall, errors.by_group],
    "Do the means differ?": [groups.means_test, groups.each_variable],
    "Do the covariances differ?": [groups.covariances_test],
    "Fisher's discriminants": [groups.discriminants],
    "Misclassified cases": [cases.misclassified],
    "Doubtful cases": [cases.doubtful],
    "Atypical cases": [cases.atypical],
}
