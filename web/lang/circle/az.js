// Model-translated from en.js.
export default {
  'error.name_taken': 'Bu dərnəkdə artıq bu adda üzv var.',
  'reason.title_empty': 'Dərnəyə ad verin.',
  'reason.title_too_long': 'Dərnəyin adı çox uzundur.',
  'reason.bad_tally': 'Hesab oxunmur. Heç nə dəyişmədi.',
  'reason.organiser_only': 'Bunu yalnız təşkilatçı edə bilər.',
  'reason.last_organiser': 'Dərnəyə təşkilatçı lazımdır. Əvvəlcə başqasını təyin edin.',
  'reason.circle_closed': 'Bu dərnək yeni üzvlərə bağlıdır.',
  'reason.circle_full': 'Bu dərnəkdə boş yer yoxdur.',
  'reason.no_such_member': 'Bu şəxs artıq dərnəkdə deyil.',
  'reason.in_circle': 'Bu masa artıq bir dərnəyə aiddir.',
  'reason.too_many_circles': 'Şəbəkənizdən həddən çox yeni dərnək yaradılıb. Sonra cəhd edin.',
};
