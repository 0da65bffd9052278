export default {
  'error.name_taken': 'Someone in this circle has that name already.',
  'reason.title_empty': 'Please give the circle a name.',
  'reason.title_too_long': 'That name for the circle is too long.',
  'reason.bad_tally': 'The tally can’t be read. Nothing was changed.',
  'reason.organiser_only': 'Only an organiser can do that.',
  'reason.last_organiser': 'A circle needs an organiser. Name another first.',
  'reason.circle_closed': 'This circle is closed to newcomers.',
  'reason.circle_full': 'This circle has all the members it can take.',
  'reason.no_such_member': 'That person is no longer in the circle.',
  'reason.in_circle': 'This table already belongs to a circle.',
  'reason.too_many_circles': 'Too many new circles from your network. Please try later.',
};
