export default {
  'tv.title': 'TV',
  'tv.live': 'A live game',
  'tv.exhibition': 'Exhibition between bots',
  'tv.exhibition.about': 'A game between people comes on when one begins.',
  'tv.progress': '{percent}% of the way',
  'tv.pause': 'Pause',
  'tv.resume': 'Resume',
};
